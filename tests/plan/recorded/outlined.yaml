title: T
theme: playful
trim: a4
layout: book
chapters: [{count: 2, per_page: 4, grid: hexagon, pictures: none, shape: star, size: 28x28}]
