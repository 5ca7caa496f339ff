description: A companion who keeps up with a player and out of the way, and thugs who share their attention among several.
include: common.yaml

buttons: [trigger, aid, duck]

facts:
  posture: {default: upright, one_of: [upright, ducked], known: seen}
  aiming: {default: false, known: seen, description: A player has raised a weapon.}
  menace: {default: 0, known: seen, description: "The threat that a player has built up, which the game keeps."}
  in_frame: {default: true, description: Whether the game's camera shows this companion.}

actions:
  catch_up:
    description: Asks the game to put the companion at a place that the player cannot see.
    params: {to: place}

factions:
  gang: {hostile: people}

queries:
  out_of_leaders_way:
    description: A few steps from the companion, and well to one side of where the leader is heading.
    among: grid
    against: leader
    radius: 4
    spacing: 0.6
    keep: {apart: spot.range > 1.5, aside: spot.flank > 50}
    consider: {near: {input: spot.path, from: 10, to: 0}}
  out_of_frame:
    among: ring
    around: leader
    against: leader
    radius: 4
    keep: {reachable: true, behind: spot.flank > 120, open: spot.in_sight}
    consider: {behind: {input: spot.flank, from: 0, to: 180}}

rules:
  abilities:
    duck: {button: duck, overlaps: true, at_start: {posture: "'ducked'"}, recover: 0.1s, at_end: {posture: "if(self.holding(duck), 'ducked', 'upright')"}}
    aid:
      button: aid
      windup: 1.5s
      reach: 1.6
      arc: 360
      victim: other.health <= 20
      hit: {health: 50}
    club: {button: strike, windup: 0.3s, reach: 1.5, victim: other.health > 20 and other.faction != self.faction, hit: {health: -8}, wound: blow, recover: 1s}
    carbine: {button: trigger, shoots: 40, hit: {health: -10}, wound: blow, set: {menace: menace + 1}, recover: 0.5s}
  actions:
    catch_up: {teleports: true}

subtrees:
  companion_keep_up:
    first_of:
      - name: revive
        when: leader.fallen
        do: [{move_to: leader, within: 1.2}, {face: leader}, {press: aid}, {wait: 1.7s}]
      - name: catch_up
        if: leader.distance > left_behind and not in_frame
        cooldown: 2s
        find: out_of_frame
        catch_up: spot
      - name: clear_line_of_fire
        if: leader.aiming and angle(leader.forward, direction(leader, self)) < 25
        find: out_of_leaders_way
        move_to: spot
      - name: follow
        when: leader.distance > 5
        while: leader.distance > 2.5
        do:
          - {optional: true, move_to: leader, partial: true, within: 2, pace: "if(leader.posture == ducked, 0.45, 1)"}
          - wait: 1s
      - idle

archetypes:
  ranger:
    description: A player who can duck, aim and be downed.
    extends: wanderer
    body:
      stance: posture
      stances: {ducked: {eye_height: 1, visibility: 0.5}}
      fallen: health <= 20
    move: {speed: 4, right_of_way: 50, yields: false}

  companion:
    description: She always knows where her leader is, and hostiles hardly notice her.
    faction: people
    params:
      left_behind: {default: 20, description: Metres from the leader beyond which she asks to be moved.}
      conspicuous: {default: 0.02, description: "How fast she fills a hostile's meter, where a player is 1."}
    blackboard: {leader: entity}
    body:
      stance: posture
      stances: {ducked: {eye_height: 1}}
      visibility: conspicuous
    move: {speed: 4.5, right_of_way: -50}
    senses:
      - sight: {name: bond, shape: sphere, far: 300, through_walls: true, sees: [friendly, fallen], only: ranger}
    brain:
      first_of:
        - {if: not leader.exists, utility: [{for_each: {friend: known}, score: 1000 - friend.distance, set: {leader: friend}}]}
        - when: leader.exists
          with: {repeat: forever, first_of: [{name: mirror, when: leader.posture == ducked, hold: duck}, idle]}
          do: companion_keep_up
        - idle

  thug:
    description: It goes for the player who is the greatest threat, and does not change its mind lightly.
    faction: gang
    move: {speed: 3.5, yields: false}
    senses: [sight: {angle: 140, far: 18}, damage]
    awareness: {time: 1}
    targeting: {score: 10 + 2 * candidate.menace + 2 * candidate.grudge - candidate.distance / 5, loyalty: 0.5}
    brain:
      first_of:
        - name: maul
          when: target.exists
          with: {look_at: target}
          repeat: forever
          do: [{move_to: target, within: 1.2}, {press: strike}, {wait: 0.6s}]
        - {name: go_home, if: "distance(self, self.home) > 1", move_to: self.home, pace: 0.5}
        - idle
