title: T
theme: classic
trim: a5
layout: book
show_difficulty: false
chapters: [{count: 2, per_page: 6, grid: hexagon, ends: longest, title: Some Mazes, size: 18x6}]
