# yaml-language-server: $schema=bookbuilder.schema.json
# Forty dinosaur mazes in color for KDP, with a story, shapes and a scene of its own.
title: Dinosaur Mazes
subtitle: Stomp, swim and fly your way home
author: Your Name
seed: 1966        # This number decides which mazes you get. Keep it private.
printer: kdp      # Who prints it: kdp is Amazon. Or home, ingramspark, lulu
trim: letter      # The size of a page. Or a4, 8x10in
paper: color
theme: playful
cover: {layout: journey, ages: 4-8}

chapters:
  - title: Just Hatched
    intro: Wide roads for small feet. Start at the arrow!
    scene: dinosaurs
    view: mixed   # Each maze is built in another way than the one before.
    difficulty: beginner to 1.8
    count: 9

  - title: Pip Goes Exploring
    intro: Pip is a small triceratops with a very big plan.
    scene:
      ground: dinosaurs   # The dinosaur scene, but with our own hero and goals.
      start: triceratops
      finish: [butterfly, watermelon, stegosaurus, volcano, nest]
    view: [roads, walled]
    difficulty: 1.8 to 2.3
    count: 5
    pictures:
      - task: Follow the butterfly, Pip!
      - task: Help Pip find breakfast.
      - task: Take Pip to his friend Stella.
      - task: What is making that noise?
      - task: Bring Pip safely home.
    story:
      - Pip wakes up early. Something with bright wings flutters past his nose, and off he runs after it.
      - The butterfly has flown away, and all that running makes Pip hungry. What smells so sweet?
      - Breakfast is best with a friend. Pip sets off to find Stella, who knows every path in the valley.
      - Rumble, rumble! What was that? Pip and Stella creep closer to have a look.
      - Too hot! Too loud! It has been a long day, and Pip wants his own soft nest.

  - title: Big and Small
    intro: These mazes are shaped like creatures, and the things that they find.
    shape: [egg, turtle, brontosaurus, volcano, dinosaur, crocodile, mammoth]
    scene: dinosaurs
    grid: [square, organic]
    pictures:
      - {start: pterosaur, finish: nest}
      - {start: turtle, finish: leaf}
      - {start: brontosaurus, finish: herb}
      - {start: dinosaur, finish: egg}
      - {start: dinosaur, finish: bone}
      - {start: crocodile, finish: egg}
      - {start: mammoth, finish: herb}
    difficulty: 2 to 2.9
    count: 7

  - title: The Long Trek
    intro: The whole herd is on the move.
    scene: dinosaurs
    view: mixed
    algorithm: [eller, backtracker, wilson]
    difficulty: 2.3 to 3.1
    count: 9

  - title: Down the River
    intro: These streams run over and under each other. Keep going straight at a bridge.
    scene: {ground: dinosaurs, path: stream, materials: canals}
    view: [roads, network]
    weave: true
    difficulty: 2.6 to 3.2
    count: 5

  - title: King of the Valley
    intro: Only the bravest get this far. Roar!
    scene: dinosaurs
    view: mixed
    algorithm: [hunt-and-kill, backtracker]
    difficulty: 3.3 to hard
    count: 5
