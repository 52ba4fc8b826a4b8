# Recorded by 0.2.0, which gave ten mazes to hidden pictures with no count.
title: Ten
chapters:
  - {hidden: [heart, house, fish, duck, cat, T], difficulty: 2.4}
  - {count: 2, size: 5x5}
