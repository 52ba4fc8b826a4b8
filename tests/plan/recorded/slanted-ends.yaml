title: T
theme: playful
trim: a5
layout: worksheets
language: es
chapters: [{count: 2, per_page: 2, grid: octagon, weave: true, ends: corners, size: 22x7}]
