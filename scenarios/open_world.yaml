description: 100,000 machines in herds on 16 square kilometres, with bodies only round eight players on the move.
include: levels/open_country.yaml

population:
  regions:
    plain: {from: [-2000, -5, -2000], to: [2000, 5, 2000], density: 900, spawns: {herd: 1}, respawn: 300s}

run: {duration: 20s, seeds: 2, extras: 4000}
expect:
  - {after: 1s, always: network.size >= 100000}
  - {after: 5s, happens: cropper appears}
  - {after: 5s, happens: cropper vanishes}
  - happens: herd starts alarm
