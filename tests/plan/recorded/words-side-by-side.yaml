title: T
theme: large-print
trim: a4
layout: worksheets
language: vi
chapters: [{count: 2, per_page: 4, grid: hexagon, ends: longest, size: 9x7}]
