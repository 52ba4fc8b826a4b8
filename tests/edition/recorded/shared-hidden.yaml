# Recorded by 0.2.0, which gave hidden pictures a share of the pages.
title: Shared
pages: 12
chapters:
  - {hidden: [heart, house], difficulty: 2.4}
  - {size: 5x5}
