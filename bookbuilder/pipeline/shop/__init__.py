"""Pictures for a shop's listing."""
