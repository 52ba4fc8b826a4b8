"""The edition file: every maze that a config has given, and which build gave it. docs/editions.md has the format."""
