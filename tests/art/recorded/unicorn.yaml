title: Unicorn
theme: playful
layout: worksheets
chapters:
  - {shape: [unicorn, santa], difficulty: beginner, count: 2}
