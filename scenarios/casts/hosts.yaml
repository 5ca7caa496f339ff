description: Two hosts of foot soldiers, light enough to field by the thousand.

buttons: [strike, rest]

facts:
  wind: 100

factions:
  dawn: {hostile: dusk}
  dusk: {hostile: dawn}

attacks:
  thrust: {button: strike, range: 1.8, telegraph: 0.4s}

rules:
  abilities:
    spear: {button: strike, recover: 0.3s, set: {wind: wind - 12}}
    breathe: {button: rest, windup: 2s, set: {wind: 100}}

archetypes:
  foot_soldier:
    abstract: true
    params:
      roams: {default: 30, min: 0, unit: m, description: How far from its place in the camp.}
      pursues: {default: 7, min: 0, unit: m, description: How near a foe must be for it to give chase.}
    move: {speed: 3.5, acceleration: 8}
    senses: [sight: {angle: 120, far: 8}]
    memory: {size: 4, span: 3s}
    think_every: 0.1s
    sense_every: 0.1s
    brain:
      first_of:
        - name: recover
          when: wind <= 0
          do: [{move_to: self.home, within: 3, partial: true, pace: 0.7, timeout: 15s}, {hold: rest}]
        - name: fight
          when: target.exists and target.distance < pursues
          while: target.exists
          first_of:
            - {if: self.can_reach(thrust), attack: thrust}
            - {move_to: target, within: 1.4}
        - name: roam
          do: [{wander: self.home, radius: roams}, {wait: [0s, 1s]}]
  dawn_soldier: {extends: foot_soldier, faction: dawn}
  dusk_soldier: {extends: foot_soldier, faction: dusk}
