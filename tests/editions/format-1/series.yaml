# With its edition file, this stands for what users have stored. Never regenerate either.
title: Retitled Series
author: A. Writer
volumes: 2
chapters:
  - {title: First, count: 2, difficulty: easy, reroll: [2]}
  - {title: Twin, count: 2, difficulty: easy}
  - {count: 1, difficulty: easy, shape: [heart, {image: cat.png}]}
  - {difficulty: beginner, shape: [A, B, C, D, E, F, G, H, K, M, N, O]}
  - {count: 1, size: 5x6}
