# A reactive tree of 33 nodes: 13 composites, 10 conditions and 10 actions. tree.c has the same logic in C.
facts:
  health: 100
  potions: 0
  ammo: 0
  enemy_distance: 50
  enemy_seen: false
  in_cover: false
  heard_noise: false
  stamina: 100

actions:
  drink: {state: 4}
  flee: {state: 4}
  melee: {state: 4}
  take_cover: {state: 4}
  shoot: {state: 4}
  reload: {state: 4}
  advance: {state: 4}
  investigate: {state: 4}
  rest: {state: 4}
  walk_round: {state: 4}

archetypes:
  soldier:
    brain:
      first_of:
        - each_tick:
            - check: health < 25
            - first_of:
                - each_tick: [{check: potions > 0}, drink]
                - flee
        - each_tick:
            - check: enemy_seen
            - first_of:
                - each_tick: [{check: enemy_distance < 2}, melee]
                - each_tick:
                    - check: enemy_distance < 20
                    - first_of:
                        - each_tick: [{check: not in_cover}, take_cover]
                        - each_tick: [{check: ammo > 0}, shoot]
                        - reload
                - advance
        - each_tick: [{check: heard_noise}, {check: health > 40}, investigate]
        - each_tick: [{check: stamina < 20}, rest]
        - walk_round
