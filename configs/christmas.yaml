# yaml-language-server: $schema=bookbuilder.schema.json
# Twenty-five Christmas mazes in color for KDP. `subject` dresses the cover and the mazes that have no scene.
title: Merry Christmas Mazes
subtitle: Help Santa deliver every present
author: Your Name
seed: 1225        # This number decides which mazes you get. Keep it private.
printer: kdp      # Who prints it: kdp is Amazon. Or home, ingramspark, lulu
trim: letter      # The size of a page. Or a4, 8x10in
paper: color
theme: playful
subject: christmas
cover: {layout: journey, ages: 4-8}

chapters:
  - title: Dear Santa
    intro: Wide roads through the snow. Start at the arrow!
    scene: christmas
    view: mixed   # Each maze is built in another way than the one before.
    difficulty: beginner to 1.8
    count: 5

  - title: Trim the Tree
    intro: Every maze here has the shape of something festive.
    scene: christmas
    shape: [christmas-tree, stocking, snowman, toy-sack, gingerbread-man]
    grid: [square, organic]
    difficulty: 1.8 to 2.4
    count: 5

  - title: The Toy Workshop
    intro: The elves need a hand. Pick up what they dropped, and keep away from the coal!
    scene: christmas
    view: mixed
    difficulty: 2.1 to 2.6
    count: 5
    mazes:
      1: {puzzle: {collect: 3}}
      3: {puzzle: avoid}
      5: {puzzle: {message: HO HO HO}}

  - title: What Is in the Box?
    intro: Solve each maze to unwrap the picture that hides in it.
    hidden: [bell, stocking, christmas-tree]
    difficulty: 2.4 to 2.7

  - title: Christmas Eve
    intro: One long night, and a present for everyone.
    scene: christmas
    view: [roads, walled, terraces, network, cutaway, walled, roads]
    difficulty: 2.6 to 3.4
    count: 7
    pictures:
      - {start: elf, finish: toy-sack, task: Help the elf find Santa’s sack.}
      - {start: reindeer, finish: sleigh}
      - {start: santa, finish: chimney}
      - {start: reindeer, finish: carrot}
      - {start: santa, finish: christmas-tree}
      - {start: santa, finish: milk-and-cookies}
      - {start: winter-girl, finish: stocking}
    story:
      - The last toy is wrapped at last. Now where did Santa leave his sack?
      - The moon is up, and the bells are polished. Only one reindeer is missing.
      - Over the sea and over the hills they fly, until they spot a snowy roof.
      - While Santa climbs down, the reindeer sniffs the air. Someone has left a treat!
      - Shh! Everyone is asleep. Santa tiptoes through the house with his presents.
      - All that climbing is hungry work. Is there something on a plate for Santa, too?
      - It is morning, and there are hoofprints in the snow. He came!
