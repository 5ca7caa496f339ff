# What the tests of every binding play.
buttons: [fire]
events: {alarm: none, fired: number}
facts:
  health: 100
  danger: {default: 0, computed: true}
actions:
  charge: {params: {seconds: 1}, state: 8}
  wave: {}
stimuli:
  clatter: {sense: hearing, range: 20}
factions:
  watch: {hostile: thieves}
  thieves: {}

level:
  boxes:
    - {from: [-20, -0.5, -20], to: [20, 0, 20]}
    - {from: [-4, 0, 9], to: [4, 3, 10]}

routes:
  wall: {points: [[0, 0, 5], [0, 0, 15]]}

cast:
  burglar: {archetype: thief, at: [1, 0, 2]}

archetypes:
  thief: {faction: thieves, body: {radius: 0.4}}
  sentry:
    faction: watch
    body: {radius: 0.4}
    params: {nerve: 1}
    ranks: {veteran: {nerve: 5}}
    senses:
      - sight: {angle: 110, far: 15}
      - hearing: {}
    brain: {do: [{wait_for: alarm}, wave], repeat: forever}
  walker:
    extends: sentry
    move: {speed: 4}
    brain: {patrol: wall}
  gunner:
    body: {radius: 0.4}
    blackboard: {shots: 0}
    brain: {when: danger > 0, charge: 0.2}
  camera:
    faction: watch
    body: {bones: {lens: [0, 1, 0]}}
    senses:
      - sight: {angle: 60, far: 15, bone: lens}
    brain: {wait_for: alarm}
