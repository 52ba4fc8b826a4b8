# Recorded by 0.2.0, which kept a chapter's seed only as a part of a digest.
title: Seeded
chapters:
  - {difficulty: beginner, seed: 5, grid: [square, brick, wavy], count: 3}
