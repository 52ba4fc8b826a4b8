# yaml-language-server: $schema=bookbuilder.schema.json
# A children's book in Hebrew, bound on the right. Its text is model-made.
title: מבוכים לילדים סקרנים
subtitle: הרפתקה בכל עמוד
author: השם שלכם
seed: 5787        # This number decides which mazes you get. Keep it private.
language: he
printer: lulu     # Who prints it. Or home, kdp, ingramspark
trim: a4
theme: playful

chapters:
  - title: צְעָדִים רִאשׁוֹנִים
    intro: auto
    difficulty: beginner to easy
    count: 11
    pictures: animals

  - title: אותיות
    intro: חמש אותיות (מ־א עד ה), ובכל אחת מסתתר מבוך.
    shape: [א, ב, ג, ד, ה]
    difficulty: 2.4
    count: 5

  - title: סחור סחור
    intro: auto
    algorithm: wilson
    grid: circle
    ends: center
    difficulty: easy to medium
    count: 9
    pictures: space
