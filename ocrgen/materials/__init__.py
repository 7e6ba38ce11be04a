"""What scenes are made of besides text: textures, props, backgrounds and palettes."""
