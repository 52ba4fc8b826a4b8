"""What the kinds with text in their cells share: alphabets, sequences, sums and decoys."""
