level: {streamed: true}
archetypes:
  guard: {move: {speed: 4}, senses: [{hearing: {}}], brain: idle}
