format: jb-book
root: book/intro
parts:
  - caption: I. Two games and one question
    chapters:
      - file: book/scoring/01-kniffel
      - file: book/scoring/02-zehntausend
      - file: book/scoring/03-rules-as-code
      - file: book/scoring/04-one-roll
      - file: book/scoring/05-three-rolls
      - file: book/scoring/06-summary
  - caption: II. The Markov chain
    chapters:
      - file: book/chain/07-five-states
      - file: book/chain/08-waiting
      - file: book/chain/09-every-roll
      - file: book/chain/10-never-banks
  - caption: III. Counting and adding
    chapters:
      - file: book/sums/11-small-straight
      - file: book/sums/12-bonus
      - file: book/sums/13-adding-up
      - file: book/sums/14-how-long
  - caption: IV. Playing well
    chapters:
      - file: book/decisions/15-what-to-keep
      - file: book/decisions/16-perfect-game
      - file: book/decisions/17-roll-or-bank
      - file: book/decisions/18-playing-to-win
  - caption: V. Real dice
    chapters:
      - file: book/data/19-cheating
      - file: book/data/20-too-many-sixes
      - file: book/data/21-fair-dice
      - file: book/data/22-how-loaded
      - file: book/data/23-who-plays-best
  - caption: VI. Further questions
    chapters:
      - file: book/further/24-dice-from-a-bag
      - file: book/further/25-luck-and-skill
      - file: book/further/26-next-kniffel
      - file: book/further/27-dice-that-explore
  - chapters:
      - file: book/tools/calculator
      - file: book/practice/progress
  - caption: At the table
    chapters:
      - file: book/table/kniffel-adviser
      - file: book/table/zehntausend-adviser
      - file: book/table/finished-games
  - caption: For teachers
    chapters:
      - file: book/teachers/overview
      - file: book/teachers/syllabus
      - file: book/teachers/homework
      - file: book/teachers/counting
        sections:
          - file: book/teachers/counting-worksheet
          - file: book/teachers/counting-key
      - file: book/teachers/markov
        sections:
          - file: book/teachers/markov-worksheet
          - file: book/teachers/markov-key
      - file: book/teachers/stopping
        sections:
          - file: book/teachers/stopping-worksheet
          - file: book/teachers/stopping-key
      - file: book/teachers/bayes
        sections:
          - file: book/teachers/bayes-worksheet
          - file: book/teachers/bayes-key
      - file: book/teachers/binomial
        sections:
          - file: book/teachers/binomial-worksheet
          - file: book/teachers/binomial-key
      - file: book/teachers/testing
        sections:
          - file: book/teachers/testing-worksheet
          - file: book/teachers/testing-key
      - file: book/teachers/kniffel-sheet
      - file: book/teachers/zehntausend-sheet
  - caption: Reference
    chapters:
      - file: book/reference/variants
      - file: book/reference/glossary
      - file: book/reference/this-device
      - file: book/reference/api
      - file: book/reference/sources
