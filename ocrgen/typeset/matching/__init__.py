"""Finding the faces that look like real crops of text, by drawing their labels in each.

matcher = FaceMatcher(fonts.for_language(lang))  # from `matcher`
matches = [matcher.match(crop, text) for crop, text in examples]  # each crop's face, box, slant and blur
faces = nearest_faces(matches)  # from `summary`: the few faces that fit them all, with their shares
"""
