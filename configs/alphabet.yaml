# yaml-language-server: $schema=bookbuilder.schema.json
# An A to Z for young children: each maze is a letter, between two things that start with it.
title: My Alphabet Mazes
subtitle: A maze for every letter
author: Your Name
seed: 2626        # This number decides which mazes you get. Keep it private.
printer: home     # Who prints it. Or kdp, ingramspark, lulu
paper: color
theme: playful
cover: {picture: bee}
front: [title, belongs-to, how-to-solve]

chapters:
  - title: From A to Z
    intro: Say the letter, name the pictures, then find the way through.
    count: 26
    difficulty: 2 to 2.5
    grid: [square, organic, wavy, contour]   # The patterns of the walls, used in turn.
    shape: [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]
    pictures:
      - {start: ant, finish: apple, task: A is for ant and apple.}
      - {start: bee, finish: balloon, task: B is for bee and balloon.}
      - {start: cat, finish: cake, task: C is for cat and cake.}
      - {start: dog, finish: door, task: D is for dog and door.}
      - {start: elephant, finish: egg, task: E is for elephant and egg.}
      - {start: frog, finish: flower, task: F is for frog and flower.}
      - {start: goat, finish: grapes, task: G is for goat and grapes.}
      - {start: horse, finish: house, task: H is for horse and house.}
      - {start: 🧊, finish: island, task: I is for ice and island.}
      - {start: 👖, finish: 🧃, task: J is for jeans and juice.}
      - {start: 🦘, finish: key, task: K is for kangaroo and key.}
      - {start: lion, finish: leaf, task: L is for lion and leaf.}
      - {start: mouse, finish: moon, task: M is for mouse and moon.}
      - {start: 👃, finish: 🥜, task: N is for nose and nut.}
      - {start: octopus, finish: 🧅, task: O is for octopus and onion.}
      - {start: penguin, finish: pear, task: P is for penguin and pear.}
      - {start: 👸, finish: ❓, task: Q is for queen and question.}
      - {start: rabbit, finish: rainbow, task: R is for rabbit and rainbow.}
      - {start: snail, finish: sun, task: S is for snail and sun.}
      - {start: turtle, finish: tree, task: T is for turtle and tree.}
      - {start: unicorn, finish: umbrella, task: U is for unicorn and umbrella.}
      - {start: 🚐, finish: violin, task: V is for van and violin.}
      - {start: whale, finish: watermelon, task: W is for whale and watermelon.}
      - {start: 📦, finish: 🦊, task: X ends box and fox.}
      - {start: yarn, finish: 🪀, task: Y is for yarn and yo-yo.}
      - {start: 🦓, finish: 💤, task: Z is for zebra. Zzz!}
