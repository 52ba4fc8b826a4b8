"""What every stage uses: geometry, errors, limits, files, workers and dice."""
