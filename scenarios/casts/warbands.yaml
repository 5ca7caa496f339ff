description: The rules of a battle on hexes, and four kinds of fighter who differ only in their data.

board:
  terrains:
    grass: {symbol: ., cost: 2}
    swamp: {symbol: "~", cost: 4}
    brush: {symbol: '"', cost: 2, conceals: true}
    rock: {symbol: "#", blocked: true, opaque: true}
  zone_cost: 1
  zone_stops: true

factions:
  company: {hostile: [dead, reavers]}
  dead: {hostile: [company, reavers]}
  reavers: {hostile: [company, dead]}

facts:
  health: {default: 70, known: seen}
  skill: {default: 70, description: The chance in 100 of hitting one with no defence.}
  defence: {default: 0, known: seen}
  damage: {default: 30, known: seen}
  chop: {default: 12, description: What its weapon does to a shield.}
  range: {default: 1, known: seen}
  shield: {default: 0, known: seen, description: What is left of it. It adds 20 to defence and 20 more when raised.}
  raised: {default: false, known: seen}
  vigour: {default: 9, known: seen, description: Action points.}
  quickness: 10
  struck: {default: false, description: It has attacked in this turn.}

actions:
  walk: {params: {to: place}}
  attack: {params: {whom: entity}}
  split_shield: {params: {whom: entity}}
  knock_back: {params: {whom: entity}}
  shieldwall: {}

rules:
  dies_when: health <= 0
  battle:
    initiative: quickness + 4 * random()
    points: vigour
    at_turn: {raised: false, struck: false}
    orders:
      walk: {walks: true}
      attack:
        cost: if(range > 1, 5, 4)
        range: range
        requires: range == 1 or self.position.foes == 0
        chance: >-
          clamp(skill - other.defence - if(other.shield > 0, if(other.raised, 40, 20), 0)
          + 15 * (self.position.height - other.position.height)
          + if(other.position.terrain == swamp, 20, 0) - if(self.position.terrain == swamp, 20, 0), 5, 95) / 100
        hit: {health: -damage}
        miss: {shield: "-min(other.shield, 3)"}
        set: {struck: true}
      split_shield:
        cost: 4
        requires: other.shield > 0
        hit: {shield: "-min(other.shield, chop)"}
      knock_back: {cost: 4, requires: shield > 0, chance: "if(other.raised, 0.4, 0.8)", pushes: true}
      shieldwall: {cost: 4, requires: shield > 0, set: {raised: true}}

archetypes:
  unit:
    abstract: true
    turn_based: true
    params:
      rally: {type: place, description: Where it goes when it knows of no foe.}
    senses: [sight: {shape: sphere, far: 9, sees: [hostile, friendly]}]
    memory: {size: 24, span: 2}
    targeting: {score: "if(candidate.visible, 100, 50) - steps(self, candidate)", loyalty: 0}
    tactics: {foe_points: candidate.vigour - 4, foe_range: candidate.range, strength: candidate.damage}

  shambler:
    description: It goes for whoever is nearest, and knows nothing of ground, odds or skills.
    extends: unit
    faction: dead
    facts: {health: 60, skill: 55, damage: 20, vigour: 6, quickness: 2}
    brain:
      utility:
        - {name: maul, if: "target.visible and steps(self, target) == 1", score: 10, cost: 4, attack: target}
        - name: shamble
          for_each: {cell: cells}
          if: self.position.foes == 0
          consider:
            nearer: >-
              steps(self, if(target.exists, target.position, rally))
              - steps(cell, if(target.exists, target.position, rally)) - distance(self, cell) / 10
          cost: cell.reach
          walk: cell

  fighter:
    description: It weighs all that it can do on a scale of about 1 to 10. A parameter of 0 takes a skill away.
    abstract: true
    extends: unit
    params:
      splits: {default: 10, description: The weight of splitting a shield.}
      braces: {default: 5, description: The weight of the shieldwall.}
      shoves: {default: 9, description: The weight of pushing a foe off high ground.}
      holds: {default: 4, description: The weight of waiting on good ground.}
      flanks: {default: 0, description: The weight of going round a foe whom a friend holds.}
      drill: {default: 0.3, description: How much it likes a friend at each side.}
      patience: {default: 6, description: The turns for which it will wait for a foe.}
      sly: {default: false, description: It lies in wait and runs after it strikes.}
    blackboard: {spot: place}
    brain:
      utility:
        choose: draw
        cutoff: 2
        options:
          - name: strike
            for_each: {foe: hostiles}
            if: foe.visible and steps(self, foe) <= range and (range == 1 or self.position.foes == 0)
            score: 10
            consider:
              odds:
                input: >-
                  skill - foe.defence - if(foe.shield > 0, if(foe.raised, 40, 20), 0)
                  + 15 * (self.position.height - foe.position.height)
                to: 100
                curve: [0.25, 0.25, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
              force: {input: damage, to: 60, low: 0.7, high: 1.3}
              finishes: {input: foe.health <= damage, low: 1, high: 1.5}
            cost: if(range > 1, 5, 4)
            attack: foe

          - name: split
            for_each: {foe: hostiles}
            if: foe.visible and steps(self, foe) == 1 and foe.shield > 0
            score: splits
            consider:
              hard_to_hit: {input: "skill - foe.defence - if(foe.raised, 40, 20)", from: 75, to: 25}
              blows: {input: foe.shield / chop, from: 4, to: 1}
            cost: 4
            split_shield: foe

          - name: brace
            if: shield > 0 and not raised and self.position.foes > 0
            score: braces
            consider:
              bad_ground: {input: self.position.terrain == swamp or target.position.height > self.position.height, low: 1, high: 1.4}
              outnumbered: {input: self.position.foes - self.position.allies, from: 1, to: 3, low: 1, high: 2}
            cost: 4
            shieldwall:

          - name: take_cover
            for_each: {foe: hostiles}
            if: shield > 0 and not raised and foe.range > 1 and self.position.foes == 0
            score: braces
            consider:
              in_its_range: {input: "foe.range - steps(self, foe)", from: -3, to: 0, high: 1.4}
            cost: 4
            shieldwall:

          - name: shove
            for_each: {foe: hostiles}
            if: shield > 0 and foe.visible and steps(self, foe) == 1 and self.points >= 8
            score: shoves
            consider:
              above: foe.position.height > self.position.height
            do:
              - set: {spot: foe.position}
              - {cost: 4, knock_back: foe}
              - {cost: spot.reach, walk: spot}

          - name: hold
            if: self.position.foes == 0 and (range == 1 or self.points < 5 or self.position.nearest_foe > range)
            score: holds
            consider:
              good_ground: self.position.height > 0 or self.position.chokepoint == 1
              patient: self.turn <= patience
              unpressed: {input: self.position.nearest_foe > 2, low: 0.3}
            end_turn:

          - name: advance
            for_each: {cell: cells}
            if: >-
              self.position.foes == 0 and target.exists and cell.reach > 0
              and (not target.visible or steps(self, target) > range) and steps(cell, target) >= min(range, 3)
            score: 6
            consider:
              progress: {input: "walk(self, target) - walk(cell, target)", from: -2, to: 8, curve: root}
              footing: {input: cell.terrain == swamp, low: 1, high: 0.55}
              height: {input: cell.height - self.position.height, from: -1, curve: [0.8, 1, 1.5]}
              gives_up_ground:
                input: self.turn <= patience and cell.height < self.position.height and self.position.nearest_foe > 2
                low: 1
                high: 1 - holds / 10
              in_line: {input: cell.allies, to: 2, low: 1, high: 1 + drill}
              first_blow: {input: cell.foes > 0 and self.points - cell.reach >= 4, low: 1, high: 1.6}
              mobbed: {input: cell.foes, from: 1, to: 3, low: 1, high: 0.6}
            cooldown: 1
            cost: cell.reach
            walk: cell

          - name: flank
            for_each: {cell: cells}
            if: flanks > 0 and self.position.foes == 0 and target.position.allies > 0 and steps(cell, target) == 1
            score: flanks
            consider:
              far_side: cell.allies == 0
              alone: {input: cell.foes, from: 3, to: 1}
              near: {input: cell.reach, from: 20, to: 0, low: 0.7}
            cooldown: 1
            cost: cell.reach
            walk: cell

          - name: march
            if: not target.exists and rally.approach.reach > 0
            score: if(self.position.height > 0 and self.turn <= patience, 0, 3)
            cooldown: 1
            cost: rally.approach.reach
            walk: rally.approach

          - name: lurk
            rank: 1
            if: sly and self.turn <= patience and self.position.conceals and self.position.nearest_foe > 3
            score: 8
            end_turn:

          - name: hide
            rank: 1
            for_each: {cell: cells}
            if: sly and self.turn < patience and not self.position.conceals and self.position.nearest_foe > 3 and cell.conceals
            score: 8
            consider:
              near: {input: cell.reach, from: 20, to: 0}
            cost: cell.reach
            walk: cell

          - name: withdraw
            rank: 1
            for_each: {cell: cells}
            if: (sly and struck or range > 1 and self.position.foes > 0) and cell.foes == 0 and cell.reach > 0
            score: 9
            consider:
              safe: {input: cell.threat, from: 90, to: 0, low: 0.4}
              away: {input: cell.nearest_foe, to: 5, low: 0.7}
              hidden: {input: cell.conceals, low: 0.9}
              can_shoot: {input: range > 1 and self.points - cell.reach >= 5, low: 1, high: 2}
              short: {input: cell.reach - 2 * cell.height, from: 20, to: -4, low: 0.8}
            do: [{cost: cell.reach, walk: cell}, {if: sly, optional: true, end_turn: }]

  drilled:
    description: Dead, but it remembers its drill. It never lies in wait or goes round.
    extends: fighter
    faction: dead
    facts: {shield: 24, chop: 24, quickness: 6}

  soldier:
    description: He keeps to good ground and to his friends.
    extends: fighter
    faction: company
    params: {holds: 10, flanks: 9, braces: 3, drill: 0.6, patience: 9}
    facts: {shield: 36, health: 90, skill: 75, defence: 5}

  bowman:
    extends: soldier
    params: {flanks: 0}
    facts: {shield: 0, range: 6, health: 60, skill: 60, damage: 25, quickness: 12}

  raider:
    description: Quick and frail. It lies in wait, strikes once and runs.
    extends: fighter
    faction: reavers
    params: {sly: true, splits: 0, braces: 0, shoves: 0, holds: 0, flanks: 9, drill: 0, patience: 8}
    facts: {health: 50, defence: 15, vigour: 13, quickness: 14}
