// The shapes of what the server sends. describing.py, forms.py and desk.py make them.

/**
 * @typedef {(string | number)[]} Key A way into a config. An index counts from 0, and a maze's place is a text.
 * @typedef {any} Value What is typed under a key: a text, a list or a mapping; or undefined.
 * @typedef {[left: number, top: number, width: number, height: number]} Box In shares of a sheet.
 *
 * @typedef {{ words: string, edits: [Key, Value][] }} Remedy
 * @typedef {{ cause: string, advice: string, key: Key, line: number, remedies: Remedy[], canAdoptEdition?: boolean }} Problem
 * @typedef {{ stage?: string, part?: number }} Work
 */

/**
 * @typedef {object} ConfigFile
 * @property {string} text
 * @property {Record<string, Value> | null} values Null if the text cannot be read.
 * @property {boolean} chaptersMoved Whether the pages on screen may be of other chapters than the text now has there.
 */

/**
 * @typedef {object} Page
 * @property {string} kind
 * @property {number} number
 * @property {number} sheet Its page in the PDF.
 * @property {boolean} inKey Whether it is in a separate file of answers.
 * @property {number} chapter
 * @property {number[]} mazes Their numbers.
 * @property {Key} listedAt Empty unless it is in a list of extra pages.
 */

/**
 * @typedef {object} Chapter
 * @property {Key} key
 * @property {string} title
 * @property {number} count
 * @property {number[]} places Of its mazes, as they are printed.
 * @property {[number, number] | null} climb
 * @property {{ name: string, key: Key, row: number } | null} pupil With a row, the key is that of their list.
 */

/**
 * @typedef {object} PrintFacts
 * @property {string} printer
 * @property {boolean} isService
 * @property {[number, number]} inches
 * @property {string} paper
 * @property {boolean} inColor
 * @property {string} binding
 * @property {boolean} bleed
 * @property {boolean} rightToLeft
 * @property {boolean} isWorksheets
 * @property {boolean} isLarge Whether its pages are too large for most office printers.
 * @property {{ paper: string, pieces: { label: string, box: Box }[] } | null} tiles The sheets that a page is cut into.
 * @property {string} isbn
 * @property {number} pages
 * @property {number} sheets
 */

/**
 * @typedef {object} Outline One printing of a book.
 * @property {string} title
 * @property {string[]} printings
 * @property {number} printing
 * @property {number} volumes
 * @property {Record<string, Key>} typedAt The book's keys that this volume or variant has of its own.
 * @property {boolean} published
 * @property {[number, number]} size
 * @property {[number, number]} keySize Of the pages of a separate key.
 * @property {[number, number] | null} coverSize Of a cover that is a file of its own.
 * @property {PrintFacts} print
 * @property {Record<string, string[]>} usual The pages at the front and the back, if the config lists none.
 * @property {Chapter[]} chapters
 * @property {{ chapter: number, place: number, level: number }[]} mazes
 * @property {Page[]} pages
 */

/**
 * @typedef {object} Maze
 * @property {number} number
 * @property {Box} box
 * @property {[number, number]} levels The lowest and the highest that it can have.
 * @property {Record<string, string>} looks Its scene, shape, heroes and the like, by their keys.
 * @property {string} task
 * @property {string} story
 * @property {boolean} hasFailed
 *
 * @typedef {{ picture: string, mazes: Maze[], texts: { key: Key, box: Box }[], problems: Problem[] }} PaintedPage
 */

/**
 * @typedef {object} MadeFile
 * @property {string} id
 * @property {string} name
 * @property {"interior" | "answers" | "cover"} part
 * @property {number} pages
 * @property {number} mazes Those that were proved in ink.
 * @property {number} printing
 * @property {{ sheet: number | null, text: string }[]} findings
 *
 * @typedef {{ work?: Work, problems?: Problem[], files?: MadeFile[], notes?: Problem[], folder?: string }} Finish
 */

/**
 * @typedef {object} News The latest on a book, by topic.
 * @property {ConfigFile} [file]
 * @property {Outline} [book] The last that the config gave.
 * @property {Work | null} [work]
 * @property {{ found: Problem[], isTrying?: boolean }} [problems]
 * @property {{ pdfs?: Finish, listing?: Finish }} [finish]
 */

/**
 * @typedef {object} ClassList
 * @property {Key} key
 * @property {string} file
 * @property {string[]} sheets
 * @property {string} sheet
 * @property {string[]} headings
 * @property {number[]} name The columns that make up a name.
 * @property {number | null} level
 * @property {number | null} group
 * @property {[number, string[]][]} likely_groups Unused columns that look like groups, each with its labels.
 * @property {ListRow[]} rows
 *
 * @typedef {object} ListRow
 * @property {number} number
 * @property {string[]} cells
 * @property {boolean} is_pupil
 * @property {string} name
 * @property {string} level
 * @property {string} reason
 * @property {boolean} is_doubted
 * @property {string} group
 */

/**
 * @typedef {{ choices: string[], types: string[], section: string, about: string, usual: string }} Field
 *
 * @typedef {object} Job
 * @property {string[]} asks
 * @property {Record<string, string[]>} offers
 * @property {Record<string, string>} usual
 * @property {string} unit
 * @property {boolean} hasHero
 *
 * @typedef {object} People
 * @property {Record<string, Record<string, string>>} roles The look that each has of its own.
 * @property {string[]} hair
 * @property {Record<string, Record<string, string>>} colors For each key of a look that is a color, its choices.
 *
 * @typedef {object} Catalog
 * @property {Record<string, Record<string, Field>>} sections The schema.
 * @property {string[]} looks The keys that can clash.
 * @property {Record<string, string[]>} samples The choices that have a ready-made picture, by key.
 * @property {string[][]} heroes The names of each built-in picture.
 * @property {number} mostOnCover How many heroes a cover can have.
 * @property {People} people
 * @property {Record<string, Record<string, (string | number)[]>>} puzzles The options of each kind.
 * @property {string[]} pictured The kinds that take a picture.
 * @property {Record<string, string>} colors
 * @property {string[]} levels
 * @property {Record<string, string>} languages
 * @property {Record<string, Job>} jobs
 * @property {Record<string, { endings: string[], mostBytes: number }>} uploads
 */

export {};
