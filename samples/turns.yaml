description: Two wolves hunt a deer on a board of squares. samples/turns.c is the game.

board:
  kind: square
  terrains:
    grass: {symbol: .}
    stream: {symbol: "~", cost: 2}
    tree: {symbol: T, blocked: true, opaque: true}
  map: |
    . . . . ~ . . . .
    . . T . ~ . . T .
    . . . . ~ ~ . . .
    . . . . . ~ . . .
    . T . . . ~ . . .

factions: {wolves: {hostile: deer}, deer: {hostile: wolves}}

actions:
  run: {params: {to: place}}
  bite: {params: {whom: entity}}

archetypes:
  animal:
    abstract: true
    turn_based: true
    senses: [sight: {shape: sphere, far: 12, sees: [hostile, friendly]}]
    tactics: {foe_points: 1}

  wolf:
    extends: animal
    faction: wolves
    brain:
      utility:
        - {name: attack, if: "target.visible and steps(self, target) == 1", rank: 1, cost: 2, bite: target}
        - name: close_in
          for_each: {cell: cells}
          if: cell.reach > 0 and target.exists
          consider:
            nearer: walk(self, target) - walk(cell, target)
            spread_out: {input: cell.nearest_ally, to: 4, low: 0.5}
          cost: cell.reach
          run: cell

  deer:
    extends: animal
    faction: deer
    brain:
      utility:
        - name: flee
          for_each: {cell: cells}
          pick: draw
          if: cell.nearest_foe > self.position.nearest_foe
          consider:
            safe: {input: cell.threat, low: 1, high: 0.1}
            far: {input: cell.nearest_foe, to: 10, curve: cube}
          cost: cell.reach
          run: cell
