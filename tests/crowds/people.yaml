description: Walkers who go to `goal`, say so, and stand.

events: {arrived: }
archetypes:
  walker:
    move: {speed: 3}
    params: {goal: {type: place}}
    brain: [{move_to: goal}, {emit: arrived}, idle]
  mirrored:
    move: {speed: 3}
    brain: [{move_to: "[-self.home.x, self.home.y, -self.home.z]"}, {emit: arrived}, idle]
  idler:
    move: {speed: 3}
    brain: idle
