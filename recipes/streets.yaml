description: Shop rows, malls, stations, aisles and roadsides with many texts at many depths, for detectors.
kinds: {street: 1}
