"""From paths to findings: the preflight of each PDF and, where its config is known, the proof in ink."""
