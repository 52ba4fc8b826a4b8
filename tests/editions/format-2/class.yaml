# With its edition file, this stands for what users have stored. Never regenerate either.
title: Retitled Class
pupils: [{name: Ava, level: easy}, Noah]
chapters:
  - {title: Warm-up, count: 1, difficulty: beginner}
  - {title: Twin, count: 2, difficulty: beginner}
variants: {a4: {trim: a4}}
