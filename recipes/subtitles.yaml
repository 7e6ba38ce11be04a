description: Frames of video with subtitles and captions.
kinds: {subtitle: 1}
