# Recorded by 0.2.0, which moved a pupil's level to the nearest named one that the chapter could have.
title: Moved
pupils: [{name: Christopher, level: easy}, {name: Bo, level: first}, {name: Di, level: beginner to easy}]
chapters:
  - {puzzle: {message: "WELL DONE {NAME}"}}
  - {puzzle: keys}
  - {puzzle: avoid}
  - {grid: hexagon}
