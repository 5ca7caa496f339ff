description: The open world's machinery on a strip that one of its players walks along, small enough for every check.
include: ../../scenarios/levels/open_country.yaml

population:
  regions:
    strip: {from: [-200, -5, -420], to: [200, 5, -380], density: 700, spawns: {herd: 1}}

run: {duration: 10s, extras: 120}
expect:
  - {after: 1s, always: network.size >= 60}
  - {after: 1s, happens: cropper appears}
