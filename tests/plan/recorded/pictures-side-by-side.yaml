title: T
theme: classic
trim: a5
layout: worksheets
chapters: [{count: 2, per_page: 6, grid: octagon, pictures: space, ends: longest, size: 11x3}]
