description: A boss who fights hand to hand in phases, and minions who ring a player and take turns.
include: common.yaml

buttons: [cleave, quake, guard, steady, jab]

facts:
  poise: {default: 100, description: "Blows wear it down, and at 0 it is staggered."}
  parrying: {default: false, known: seen}
  winding_up: {default: false, known: seen, description: A player has begun a blow.}

factions:
  brood: {hostile: people}

stimuli:
  tremor: {range: 20, alarm: 0, danger: 4, danger_for: 1.7s, description: The ground where a slam will land.}

attacks:
  cleave: {button: cleave, range: 3, arc: 70, telegraph: 0.7s, committed: 0.3s, recovery: 0.9s, follow_ups: backswing, chance: 0.4}
  backswing: {button: cleave, range: 3, arc: 90, telegraph: 0.35s, committed: 0.3s, recovery: 1.1s}
  skewer: {button: cleave, range: 3.2, arc: 20, telegraph: 0.5s, committed: 0.3s, recovery: 0.8s}
  slam: {button: quake, range: 3.5, arc: 360, telegraph: 1.3s, committed: 0.4s, recovery: 1.2s, signals: tremor}
  nip: {button: jab, range: 1.6, telegraph: 0.5s, committed: 0.2s, recovery: 0.3s}

tokens:
  brood_turn: {limit: 1, gap: 0.8, rest: 3, description: Which minion may go in on a player.}

rules:
  abilities:
    cleave: {button: cleave, reach: 3, arc: 90, hit: {health: -12}, wound: blow, recover: 0.3s}
    quake: {button: quake, reach: 3.6, arc: 360, hit: {health: -30}, wound: blow, recover: 0.5s}
    jab: {button: jab, reach: 1.6, hit: {health: -3}, wound: blow, recover: 0.3s}
    steady: {button: steady, set: {poise: 100}}
    parry: {button: guard, at_start: {parrying: true}, recover: 0.6s, at_end: {parrying: false}}
    hew:
      button: strike
      at_start: {winding_up: true}
      windup: 0.5s
      set: {winding_up: false}
      reach: 2.2
      hit: {health: "if(other.parrying, 0, -20)", poise: "if(other.parrying, 0, -25)"}
      wound: blow
      recover: 0.5s

subtrees:
  warlord_fight:
    description: Draws an attack other than its last, and parries a blow that it has had time to see coming.
    params: {tempo: number, slams: bool}
    first_of:
      - {name: stagger, when: poise <= 0, do: [{wait: stagger_for}, {hold: steady}]}
      - name: parry
        if: target.winding_up and target.distance < 3.5 and (self.attack == none or self.window == recovery)
        cooldown: parry_every
        delay: reaction
        do: [{press: guard}, {wait: 0.5s}]
      - random:
          - {if: self.can_reach(cleave) and self.last_attack != cleave, attack: cleave, tempo: tempo, unless: poise <= 0}
          - {if: self.can_reach(skewer) and self.last_attack != skewer, attack: skewer, tempo: tempo, unless: poise <= 0}
          - if: slams and self.can_reach(slam) and self.last_attack != slam
            weight: 2
            attack: slam
            unless: poise <= 0
      - {name: close_in, when: target.exists, with: {look_at: target}, move_to: target, within: 2.2}
      - idle

archetypes:
  warlord:
    description: A boss. It slams from its second phase on, and is faster in its third.
    faction: brood
    facts: {health: 400}
    params:
      second_at: {default: 270, description: The health under which its second phase begins.}
      third_at: {default: 130, description: The health under which its third phase begins.}
      reaction: {default: 0.25, description: Seconds from seeing a wind-up to parrying.}
      stagger_for: {default: 2, description: Seconds that it stands helpless.}
      parry_every: {default: 5, description: The least seconds between parries.}
    body: {radius: 0.6, height: 2.6}
    move: {speed: 2.5, turn_rate: 200, right_of_way: 10}
    senses: [sight: {angle: 360, far: 40}, damage]
    sense_every: 0
    brain:
      states:
        wary: {warlord_fight: {tempo: 1, slams: false}, transitions: [{when: health < second_at, to: roused}]}
        roused: {warlord_fight: {tempo: 1, slams: true}, transitions: [{when: health < third_at, to: frenzied}]}
        frenzied: {warlord_fight: {tempo: 1.4, slams: true}}

  whelp:
    description: A minion. It waits in a ring round its target, and goes in when its turn comes.
    faction: brood
    facts: {health: 40}
    params:
      ring: {default: 5.5, description: Metres from the target at which it waits.}
    body: {radius: 0.3, height: 1.2}
    move: {speed: 4.5}
    senses: [sight: {angle: 360, far: 40}, hearing, damage]
    brain:
      first_of:
        - name: scatter
          if: self.danger.exists
          flee: self.danger
          distance: self.danger_radius + 1
        - when: target.exists
          with: [{surround: target, radius: ring, slots: 8}, {look_at: target}]
          repeat: forever
          first_of:
            - name: go_in
              when: not target.position.dangerous
              token: brood_turn
              timeout: 4s
              do: [{move_to: target, within: 1.2}, {attack: nip}]
            - name: wait_turn
              if: self.slot.exists and not self.slot.dangerous and distance(self, self.slot) > 0.8
              move_to: self.slot
              pace: 0.7
            - idle
        - idle

  duellist:
    description: A player with a heavy blade, whose wind-up can be seen.
    extends: wanderer
    facts: {health: 500}
    senses: [hearing]
