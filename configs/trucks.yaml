# yaml-language-server: $schema=bookbuilder.schema.json
# Thirty mazes of diggers and trucks in color for KDP, with a story, shapes and things to collect.
title: Diggers and Trucks
subtitle: 30 mazes to dig, lift and roll through
author: Your Name
seed: 4410        # This number decides which mazes you get. Keep it private.
printer: kdp      # Who prints it: kdp is Amazon. Or home, ingramspark, lulu
trim: letter      # The size of a page. Or a4, 8x10in
paper: color
theme: playful
subject: construction   # Its machines and colors dress the cover, and each page that has no scene.
cover: {ages: 4-8}

chapters:
  - title: Start Your Engines
    intro: Wide roads for new drivers. Start at the arrow!
    scene: construction
    view: [roads, roads, walled]
    difficulty: beginner to 1.8
    count: 7

  - title: We Build a House
    intro: It takes a whole team of machines to build one little house.
    scene: construction
    view: [roads, walled, network]
    difficulty: 1.8 to 2.2
    count: 6
    pictures:
      - {start: bulldozer, finish: rock-pile, task: Clear the rocks away!}
      - {start: digger, finish: dirt-pile, task: Dig a deep hole!}
      - {start: cement-mixer, finish: wheelbarrow, task: Bring the concrete!}
      - {start: forklift, finish: brick-pile, task: Fetch the bricks!}
      - {start: crane, finish: half-built-house, task: Lift the last beam!}
      - {start: painter, finish: house, task: Paint the new house!}
    story:
      - A family needs a new home, but the ground is full of rocks. Here comes the bulldozer!
      - Now the ground is flat. The digger scoops out a hole, just as wide as the house will be.
      - Round and round goes the mixer. Its concrete will make a good, strong floor.
      - The floor is dry, and it is time for the walls. Who can carry all those bricks?
      - The walls are up! The beam for the roof is heavy, but not too heavy for the crane.
      - The machines have done their work. One coat of paint, and the family can move in.

  - title: Big Machines
    intro: These mazes are hidden inside the machines and their gear.
    scene: construction
    shape: [dump-truck, hard-hat, digger, cement-mixer, traffic-cone, bulldozer, flatbed-truck]
    difficulty: 1.9 to 2.5
    count: 7

  - title: Tidy Up the Site
    intro: The crew has left things lying about. Pick them all up on your way!
    scene: construction
    view: [walled, roads]
    puzzle: collect
    difficulty: 2.2 to 2.6
    count: 4

  - title: Master Builder
    intro: Over the bridges, up the ladders and along the scaffolding. Hard hats on!
    scene: construction
    view: [network, cutaway, roads, terraces, walled, network]
    difficulty: 2.6 to 3.3
    count: 6
