level:
  # Or `file: yard.glb`, from your modelling tool. The navmesh is baked from either.
  boxes:
    - {from: [-15, -1, -15], to: [15, 0, 15]}  # the ground
    - {from: [-4, 0, -4], to: [4, 3, 4]}       # a house

routes:
  round:
    points: [[-7, 0, -7], [7, 0, -7], [7, 0, 7], [-7, 0, 7]]
