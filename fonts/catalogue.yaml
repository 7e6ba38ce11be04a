# The built-in fonts. fonts/refresh.py says which fields are chosen and recomputes the others.
- family: Abril Fatface
  package: fontpkg-abril-fatface==1.1
  module: fontpkg_abril_fatface
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/AbrilFatface-Regular.ttf, sha256: 5971d4a3758a922a9fedc7f6fb825a96341a2e718c45a4b2c9a6b417c8c4dbe9, weight: [400, 400], italic: false}
- family: Acme
  package: fontpkg-acme==1.002
  module: fontpkg_acme
  licence: OFL-1.1
  tags: [display]
  languages: [en, es, de, it, pt, id]
  faces:
    - {file: files/Acme-Regular.ttf, sha256: 76fdb582f54653c27274d5cd986f994c28d7fa7d323e7eb9ee14ce8875d39dc4, weight: [400, 400], italic: false}
- family: Alegreya Sans
  package: fontpkg-alegreya-sans==2.4
  module: fontpkg_alegreya_sans
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: files/AlegreyaSans-Regular.ttf, sha256: 8fab634196007afca839f1e5a6fb300976daff55d8528b590ef032f01b14ea10, weight: [400, 400], italic: false}
    - {file: files/AlegreyaSans-Medium.ttf, sha256: 4b89fe7804fd1485ec2757795a53ffdb66e1206dd56f844c2d72b3c944815b43, weight: [500, 500], italic: false}
    - {file: files/AlegreyaSans-Bold.ttf, sha256: a3055a1893759bdbd7504bb22abc583769e7974c49353176eac0b03792c9fb8e, weight: [700, 700], italic: false}
    - {file: files/AlegreyaSans-Black.ttf, sha256: 95f06dd3f6e4529f176b371e89be1d5894c3ed0606c31b1d76b092a1308c1fc0, weight: [900, 900], italic: false}
    - {file: files/AlegreyaSans-Italic.ttf, sha256: f49f6f2bdd84df850b25b0f8185d8a051e1d1eb2dd08e2f91b8c7b86d9a9e1a6, weight: [400, 400], italic: true}
    - {file: files/AlegreyaSans-BoldItalic.ttf, sha256: 6a5550f0e4c3021e7e2e83ac4814e8c649a0fe20385489ce7609f00802097b4d, weight: [700, 700], italic: true}
- family: Alfa Slab One
  package: fontpkg-alfa-slab-one==2.0
  module: fontpkg_alfa_slab_one
  licence: OFL-1.1
  tags: [slab, heavy]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/AlfaSlabOne-Regular.ttf, sha256: 28664afa698a3393bd5a29eec750230a0645c5301d62200e5f2d3a027fb2299d, weight: [400, 400], italic: false}
- family: Almarai
  package: fontpkg-almarai==1.100
  module: fontpkg_almarai
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, de, it, pt, id, ar, fa, ur]
  faults: {not shaped: ۂ}
  faces:
    - {file: files/Almarai-Light.ttf, sha256: a57bca270340202a28899f7488ee76ed9b93115b89d7a81db92d68e29993da5a, weight: [300, 300], italic: false}
    - {file: files/Almarai-Regular.ttf, sha256: 5b5cad33c8e5922083728d271cdcda91f96ba291f1307eccc4f4ef732dc19622, weight: [400, 400], italic: false}
    - {file: files/Almarai-Bold.ttf, sha256: 06401391b5b39fbcf2bc0c6a6e03faf992435e7b011183a1861737e913af8613, weight: [700, 700], italic: false}
    - {file: files/Almarai-ExtraBold.ttf, sha256: 9f8f72f1cb06db787a5b32e314a109267e53c505c9f9ab0dad5aa8ff8b219a07, weight: [800, 800], italic: false}
- family: Amiri
  package: fontpkg-amiri==1.002
  module: fontpkg_amiri
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ar, fa, ur]
  faces:
    - {file: files/Amiri-Regular.ttf, sha256: ab391c4147d054c48976e98322ad0eefe1427aa0e0502a12a4c75d80a70cfcd7, weight: [400, 400], italic: false}
    - {file: files/Amiri-Bold.ttf, sha256: cfccb794268e7d573d857e6d6a67f89cf8a053e8ffd85dfa0c8ec1bb36fc4827, weight: [700, 700], italic: false}
    - {file: files/Amiri-Italic.ttf, sha256: 770e4da44d0459c0ddd6484483d475b95f2d088dd27ce472427624081eb68c70, weight: [400, 400], italic: true}
    - {file: files/Amiri-BoldItalic.ttf, sha256: 241300e2dcb2c541ac3617872960d99683d261e4f526dc4691d0727e7bef130b, weight: [700, 700], italic: true}
- family: Anek Telugu
  package: fontpkg-anek-telugu==1.003
  module: fontpkg_anek_telugu
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, de, it, pt, nl, id, te]
  faces:
    - {file: 'files/AnekTelugu[wdth,wght].ttf', sha256: 25981968a8a3faab975993a54eec455829214390821037fb3a4d6c447d2e1179, weight: [100, 800], width: [75, 125], italic: false}
- family: Anton
  package: fontpkg-anton==2.116
  module: fontpkg_anton
  licence: OFL-1.1
  tags: [sans, condensed, heavy]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/Anton-Regular.ttf, sha256: a4ba3a92350ebb031da0cb47630ac49eb265082ca1bc0450442f4a83ab947cab, weight: [400, 400], italic: false}
- family: Archivo
  package: fontpkg-archivo==2.1
  module: fontpkg_archivo
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/Archivo[wdth,wght].ttf', sha256: 0e094a7d3c7c4c25cf1310c4b30014f1dae9332220b1c2c88f4fa996f0b05053, weight: [100, 900], width: [62, 125], italic: false}
    - {file: 'files/Archivo-Italic[wdth,wght].ttf', sha256: 305d13b4eb80e62f7d517f78d7c045250d977552a420f2dbed906f314e761305, weight: [100, 900], width: [62, 125], italic: true}
- family: Archivo Black
  package: fontpkg-archivo-black==1.6
  module: fontpkg_archivo_black
  licence: OFL-1.1
  tags: [sans, heavy]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/ArchivoBlack-Regular.ttf, sha256: dd9a89a019b4849f66ab75455fe7bdf931311042cbb0f0f97acc061539703180, weight: [400, 400], italic: false}
- family: Archivo Narrow
  package: fontpkg-archivo-narrow==3.002
  module: fontpkg_archivo_narrow
  licence: OFL-1.1
  tags: [sans, condensed, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/ArchivoNarrow[wght].ttf', sha256: adbe027f625c8393ae0f6e174e32e233dda485bc3eda5153ce428275394ef97f, weight: [400, 700], italic: false}
    - {file: 'files/ArchivoNarrow-Italic[wght].ttf', sha256: 147c09214be086bf1c70311ffb66f4f5a252e48f828f1d49e35ae56951016cc6, weight: [400, 700], italic: true}
- family: Arimo
  package: fontpkg-arimo==1.341
  module: fontpkg_arimo
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el, he]
  faces:
    - {file: 'files/Arimo[wght].ttf', sha256: e43898b143ec826ac8cb4034816458a7047fbe0836558de2a1f8c6223ae3e0ca, weight: [400, 700], italic: false}
    - {file: 'files/Arimo-Italic[wght].ttf', sha256: a80fc54fd0233c1dfe298577c4d00f5ae81d5bb83510975e473c47e699b7f4ed, weight: [400, 700], italic: true}
- family: Arvo
  package: fontpkg-arvo==1.006
  module: fontpkg_arvo
  licence: OFL-1.1
  tags: [slab, text]
  languages: [en, es, de, it, pt, id]
  faces:
    - {file: files/Arvo-Regular.ttf, sha256: f41bd41471ec2db7140351bdde614da5341524503598ff7fe79f3c89c13b605e, weight: [400, 400], italic: false}
    - {file: files/Arvo-Bold.ttf, sha256: 6239b2edee762db0ab99343137c9ba15ae81fc843da2e76a0a395781748cc21f, weight: [700, 700], italic: false}
    - {file: files/Arvo-Italic.ttf, sha256: a2eb63a0771b8d13d8e54bf650a02aef813eeaa2e10f6298358e6b15d26c6686, weight: [400, 400], italic: true}
    - {file: files/Arvo-BoldItalic.ttf, sha256: fc29e57f5558873e41ca9ff9a9c77521565f12c6972756d0fbcc592e1f0f4edb, weight: [700, 700], italic: true}
- family: Assistant
  package: fontpkg-assistant==3.0
  module: fontpkg_assistant
  licence: OFL-1.1
  tags: [sans, text]
  languages: [he]
  only: [he]
  faces:
    - {file: 'files/Assistant[wght].ttf', sha256: 1c3b393884f8fb133a1b17f41d26178adae1050a4f86d7a429d1b5658c314fa3, weight: [200, 800], italic: false}
- family: Baloo 2
  package: fontpkg-baloo-2==1.700
  module: fontpkg_baloo_2
  licence: OFL-1.1
  tags: [sans, rounded]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, hi]
  faces:
    - {file: 'files/Baloo2[wght].ttf', sha256: d47a6852548059b1db49a1319d06d499d546c3fa2237cf9eee9c43c8abb025c2, weight: [400, 800], italic: false}
- family: Barlow
  package: fontpkg-barlow==1.408
  module: fontpkg_barlow
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/Barlow-Regular.ttf, sha256: 95aa02c7c43096e0dd44d787ba6216864a67157e402adab59b35572e0c1577ea, weight: [400, 400], italic: false}
    - {file: files/Barlow-Medium.ttf, sha256: f8906f762cb73dca441da034bc363b2d8e2e68bc10d5c05e58717646c20cc4b4, weight: [500, 500], italic: false}
    - {file: files/Barlow-Bold.ttf, sha256: 84e6a4d61e7c3e21f3c50ea6a4f7e5303a3467864c038be6ea3759bab8d547f9, weight: [700, 700], italic: false}
    - {file: files/Barlow-Black.ttf, sha256: fc4f74e8475b181003f7597450c62d630622b417e367a6842972b286c49f9440, weight: [900, 900], italic: false}
    - {file: files/Barlow-Italic.ttf, sha256: 70cf45c354af39e55082fd506e748cc6a0a1812949875f99ded3f76bf691e4ca, weight: [400, 400], italic: true}
    - {file: files/Barlow-BoldItalic.ttf, sha256: 079dcee4a53544177f3b16354b27b40b521e22861a40084ab4d052f0289ed9e8, weight: [700, 700], italic: true}
- family: Barlow Condensed
  package: fontpkg-barlow-condensed==1.408
  module: fontpkg_barlow_condensed
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/BarlowCondensed-Regular.ttf, sha256: 583cec5da3b84bc4dc7c9c72e2a565c94d34e431518b19d7e250b7830ad5f996, weight: [400, 400], italic: false}
    - {file: files/BarlowCondensed-Medium.ttf, sha256: 262bd143292ce479ee0cd09a42b47ab173fca8e9c6eb5ed0b5c8a845bc371d17, weight: [500, 500], italic: false}
    - {file: files/BarlowCondensed-Bold.ttf, sha256: e476562ec9c1e16cf16475895b511f08c804f438cc9a9f80a44ea50a0eeb5b65, weight: [700, 700], italic: false}
    - {file: files/BarlowCondensed-Black.ttf, sha256: e74b750df582c608f35db467b711b2b60d2217618e85e60b72b42dfd00446cab, weight: [900, 900], italic: false}
    - {file: files/BarlowCondensed-Italic.ttf, sha256: 063615da0a64f318397de2afac330dfbfbbf4cdb562a9987cb72bfdcbd37ba7c, weight: [400, 400], italic: true}
    - {file: files/BarlowCondensed-BoldItalic.ttf, sha256: d8694f65cd70c3e5e600ead37657aab0adb5f63b275d0c1f6f4a7046de222145, weight: [700, 700], italic: true}
- family: Bebas Neue
  package: fontpkg-bebas-neue==2.0
  module: fontpkg_bebas_neue
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id]
  capitals: true
  faces:
    - {file: files/BebasNeue-Regular.ttf, sha256: 08e4623805102d819f58601e46e345648846075e363b2ceb23313c2d1c83ec73, weight: [400, 400], italic: false}
- family: Bitter
  package: fontpkg-bitter==3.21
  module: fontpkg_bitter
  licence: OFL-1.1
  tags: [slab, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Bitter[wght].ttf', sha256: ef2b9a711fb02f1e5823b34da1b7450e0fc76793b7d733a8b41006e24916d4a7, weight: [100, 900], italic: false}
    - {file: 'files/Bitter-Italic[wght].ttf', sha256: 5e6e0af503171c9d7b4be7a22c16f474d7a638cf83a80051d825bcc58d664bc3, weight: [100, 900], italic: true}
- family: Black Ops One
  package: fontpkg-black-ops-one==1.4
  module: fontpkg_black_ops_one
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/BlackOpsOne-Regular.ttf, sha256: 282a825b5f294377387e3969f765408157dbea8da0f5d0aae68c6bc704b145b3, weight: [400, 400], italic: false}
- family: Bodoni Moda
  package: fontpkg-bodoni-moda==2.005
  module: fontpkg_bodoni_moda
  licence: OFL-1.1
  tags: [serif]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id]
  faces:
    - {file: 'files/BodoniModa[opsz,wght].ttf', sha256: 550f5e34ee0a828d7941b1fe9bc58b34e5260d3f33a61532e6d0a0114e79a5cf, weight: [400, 900], italic: false}
    - {file: 'files/BodoniModa-Italic[opsz,wght].ttf', sha256: dfff1619f8f6871c6372f8855b67211f9a73b4e93d45aca868cd8f46a48622de, weight: [400, 900], italic: true}
- family: Bungee
  package: fontpkg-bungee==2.000
  module: fontpkg_bungee
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  capitals: true
  faces:
    - {file: files/Bungee-Regular.ttf, sha256: c4f5361ce120af3e6b9156d0bf379fa19cda2ea0cd18ac01fd99596c6bf66e3f, weight: [400, 400], italic: false}
- family: Cabin
  package: fontpkg-cabin==3.1
  module: fontpkg_cabin
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/Cabin[wdth,wght].ttf', sha256: a16576e6cec01cf994c46838ed1c17ffdb62cf6da8430edfbcb011f57dd62457, weight: [400, 700], width: [75, 100], italic: false}
    - {file: 'files/Cabin-Italic[wdth,wght].ttf', sha256: f033cc4391bdcbb674169c997e3cafbf3417b1fd790a1d9bd31eafa0ca8afea4, weight: [400, 700], width: [75, 100], italic: true}
- family: Cairo
  package: fontpkg-cairo==3.130
  module: fontpkg_cairo
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, pl, tr, id, ar, fa, ur]
  faces:
    - {file: 'files/Cairo[slnt,wght].ttf', sha256: 667c987182391c91f4e57a2f455b1794fb5e3ee6ca4ef3383e86bb690fa9c964, weight: [200, 1000], italic: false}
- family: Cardo
  package: fontpkg-cardo==1.045
  module: fontpkg_cardo
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, el, he]
  faults: {drawn as a placeholder: ᚡᚢᚣᚤᚥᚨᚩᚪᚫᚬᚭᚮᚯᚰᚱᚲᚳᚴᚵᚶᚷᚸᚹᚺᚻᚼᚽᚾᚿᛀᛂᛃᛄᛅᛆᛇᛈᛊᛋᛎᛏᛐᛑᛒᛓᛔᛕᛖᛗᛙᛚᛛᛜᛝᛞᛟᛠᛡᛢᛤᛥᛨᛩᛪ᛭ᛮᛯ𐌰𐌱𐌲𐌳𐌴𐌵𐌶𐌷𐌸𐌹𐌺𐌻𐌼𐌽𐌾𐌿𐍀𐍁𐍂𐍃𐍄𐍅𐍆𐍇𐍈𐍉𐍊}
  faces:
    - {file: files/Cardo-Regular.ttf, sha256: bcb81f376f1c3892c7026dabf2beafbd1a7ee8ae95d132ee7d4ff7d7c3988261, weight: [400, 400], italic: false}
    - {file: files/Cardo-Bold.ttf, sha256: 6c9383b1471936ee83b08b67bf79f0ed92bee3d5e8363ec3ba21309d5a272e36, weight: [700, 700], italic: false}
    - {file: files/Cardo-Italic.ttf, sha256: 52c51cfde3a827dd9428511c4a968699952b8a917c5f0e97be782cbfa1880f9c, weight: [400, 400], italic: true}
- family: Catamaran
  package: fontpkg-catamaran==2.000
  module: fontpkg_catamaran
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, pl, tr, id, ta]
  faces:
    - {file: 'files/Catamaran[wght].ttf', sha256: f6ee331c381f441454225196d7930d4d0a31554d7f1f9c8c58149ca9e122b294, weight: [100, 900], italic: false}
- family: Caveat
  package: fontpkg-caveat==2.0
  module: fontpkg_caveat
  licence: OFL-1.1
  tags: [hand]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru, uk]
  faces:
    - {file: 'files/Caveat[wght].ttf', sha256: 0bdb6b660482d31531b3945849fba5916b3ef8695da7024a9e6b9ee3c4157988, weight: [400, 700], italic: false}
- family: Chakra Petch
  package: fontpkg-chakra-petch==1.000
  module: fontpkg_chakra_petch
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, th]
  faces:
    - {file: files/ChakraPetch-Light.ttf, sha256: 13a106a367b903fb509ed11e7c921589a0d42c22540510d3ca8f6c7343bef76b, weight: [300, 300], italic: false}
    - {file: files/ChakraPetch-Regular.ttf, sha256: 98fcd638baa5c81ff0316b7538ce330ee3b23b1302726de3526d5933a8ecf986, weight: [400, 400], italic: false}
    - {file: files/ChakraPetch-Medium.ttf, sha256: d480f4f97405fac3600652e2e14fd0b14339031c0af4da11582994878f04d919, weight: [500, 500], italic: false}
    - {file: files/ChakraPetch-Bold.ttf, sha256: 65fbf76d95651697275e19db4d717c0e95a789ddd3476478b05292104db278a0, weight: [700, 700], italic: false}
    - {file: files/ChakraPetch-Italic.ttf, sha256: 3aeea48f0ffab0d6ad8d3cd0cb9c0ceb98ecbcf363521ce56fceea51ecbb1d1f, weight: [400, 400], italic: true}
    - {file: files/ChakraPetch-BoldItalic.ttf, sha256: bf012ce1894ffcf7d32d3e6548b90df7c40f30161b5cc295eb54ff61c21fab19, weight: [700, 700], italic: true}
- family: Changa One
  package: fontpkg-changa-one==1.3
  module: fontpkg_changa_one
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, id]
  faces:
    - {file: files/ChangaOne-Regular.ttf, sha256: 7ac4d26a3a45b4731904b59cbb8a9cc15b7b70d447fc2b5dda40ef17c5d2e16d, weight: [400, 400], italic: false}
    - {file: files/ChangaOne-Italic.ttf, sha256: b6228f50f720651795c98aa24cf93bf062fee5899084a9e60f115ab3886f5583, weight: [400, 400], italic: true}
- family: Cinzel
  package: fontpkg-cinzel==2.000
  module: fontpkg_cinzel
  licence: OFL-1.1
  tags: [serif]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id]
  capitals: true
  faces:
    - {file: 'files/Cinzel[wght].ttf', sha256: f4d83d34d1f6c741193e4acf4b3dff9531e5a67b6aa65228d00a7db72a4e0f34, weight: [400, 900], italic: false}
- family: Comfortaa
  package: fontpkg-comfortaa==3.105
  module: fontpkg_comfortaa
  licence: OFL-1.1
  tags: [sans, rounded]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/Comfortaa[wght].ttf', sha256: 0fc3f45dc48b614db9c39181502544b37217ecbf8bee2fb35886992bc96c5bd3, weight: [300, 700], italic: false}
- family: Crimson Text
  package: fontpkg-crimson-text==1.100
  module: fontpkg_crimson_text
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/CrimsonText-Regular.ttf, sha256: 48e6c5d5ad1d01599d374ecb817e15890d1feb3b8a3a88e527d44c90389e1f06, weight: [400, 400], italic: false}
    - {file: files/CrimsonText-SemiBold.ttf, sha256: 802e84000740fec2a9fbe0ae09b6b6811bd86a78a0173b15d44450a1530e9410, weight: [600, 600], italic: false}
    - {file: files/CrimsonText-Bold.ttf, sha256: a3a0765fc5e8d0b49b540a23aefe0184887dd79f06a0bdf4db7035cea6befa93, weight: [700, 700], italic: false}
    - {file: files/CrimsonText-Italic.ttf, sha256: 4ed1699ac7c64e8b3d33f6bb8323c3d7206b0d7bacb9ee2d65c697e6014d29de, weight: [400, 400], italic: true}
    - {file: files/CrimsonText-BoldItalic.ttf, sha256: 467013e913e46304760461c46661c994b2aa1769e3fbd31371026300315181b4, weight: [700, 700], italic: true}
- family: Dancing Script
  package: fontpkg-dancing-script==2.1
  module: fontpkg_dancing_script
  licence: OFL-1.1
  tags: [script]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/DancingScript[wght].ttf', sha256: 21808625578fe8d8cd10cb684be546dca077b27cd03a53a2f1ec11dc743c924c, weight: [400, 700], italic: false}
- family: Delius
  package: fontpkg-delius==1.001
  module: fontpkg_delius
  licence: OFL-1.1
  tags: [hand]
  languages: [en, es, fr, de, it, pt, id]
  faces:
    - {file: files/Delius-Regular.ttf, sha256: c0fd66626926b637d64eb13de013b3318dbd72cdf92c33e41a29a03828bab6f6, weight: [400, 400], italic: false}
- family: DM Mono
  package: fontpkg-dm-mono==1.000
  module: fontpkg_dm_mono
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id]
  faces:
    - {file: files/DMMono-Light.ttf, sha256: c7b3645dc8d28237317b4d017bc47b9ff09a7660758122dacb694a5a82552c24, weight: [300, 300], italic: false}
    - {file: files/DMMono-Regular.ttf, sha256: 55b4c98f123daebb3ed27947ba47b2af00554fc6284d639a540bcef5e6258ad2, weight: [400, 400], italic: false}
    - {file: files/DMMono-Medium.ttf, sha256: fd327daf461db87b44a87def475d251bf03b997f7c07d9680592d75dbbfaad0b, weight: [500, 500], italic: false}
    - {file: files/DMMono-Italic.ttf, sha256: 32b5bad9cbce64eac6d05c8abbeb619317f7e4cb354e1c33db761adbfaae1b16, weight: [400, 400], italic: true}
- family: DM Serif Display
  package: fontpkg-dm-serif-display==5.200
  module: fontpkg_dm_serif_display
  licence: OFL-1.1
  tags: [serif]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id]
  faces:
    - {file: files/DMSerifDisplay-Regular.ttf, sha256: 8cc3643535edf039aa5d95440a8542735e9197e4f4b8d9303e980fefbf5ab616, weight: [400, 400], italic: false}
    - {file: files/DMSerifDisplay-Italic.ttf, sha256: df74c0ac387baeaeb0fe4f2324e1668e6a3ed8c09cd9796fe162c71753e19e45, weight: [400, 400], italic: true}
- family: EB Garamond
  package: fontpkg-eb-garamond==1.3
  module: fontpkg_eb_garamond
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/EBGaramond[wght].ttf', sha256: ef9512f92f6d579e5dc75af59a5a4b1b8b47d2eda89e00b954d44520e5369027, weight: [400, 800], italic: false}
    - {file: 'files/EBGaramond-Italic[wght].ttf', sha256: bba2c4499c93c9612b90b9825d32b07da52fce2fe57562a1eb6b833553f93c4e, weight: [400, 800], italic: true}
- family: Exo 2
  package: fontpkg-exo-2==2.10
  module: fontpkg_exo_2
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Exo2[wght].ttf', sha256: 205a448676a2586f9c57c25f3d5c58ca8db7e6cf5edf7506783a010c6fe2bfb5, weight: [100, 900], italic: false}
    - {file: 'files/Exo2-Italic[wght].ttf', sha256: bad568cea9ed23d6ae4aea41ad3f7747752952aabdd85d7f01474af392a21b32, weight: [100, 900], italic: true}
- family: Fira Code
  package: fontpkg-fira-code==5.2.post1
  module: fontpkg_fira_code
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru, uk, el]
  faces:
    - {file: 'files/FiraCode[wght].ttf', sha256: 9335b082b3c7850d98a64b584f3417f65355f3471278bb5eeb8c6c0e8657aeeb, weight: [300, 700], italic: false}
- family: Fira Sans Condensed
  package: fontpkg-fira-sans-condensed==4.203
  module: fontpkg_fira_sans_condensed
  licence: OFL-1.1
  tags: [sans, condensed, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: files/FiraSansCondensed-Regular.ttf, sha256: c67609f14fc9d328442bfffcc31988b0f76e5575cf460fcc1f3dd8e4912fe257, weight: [400, 400], italic: false}
    - {file: files/FiraSansCondensed-Medium.ttf, sha256: 6385967fe921a6ee837221cde461e695e77f8931a3ca4bc82c7c1c1a5fe47f86, weight: [500, 500], italic: false}
    - {file: files/FiraSansCondensed-Bold.ttf, sha256: b9371052e58ec5b709153dd0fffc60b5205b4d3435cf957c2522705b31b0dbcc, weight: [700, 700], italic: false}
    - {file: files/FiraSansCondensed-Black.ttf, sha256: 44a13b01570201ef0ba67a603f227166485ef93d2e1bd5d6e1b60d0be14d0975, weight: [900, 900], italic: false}
    - {file: files/FiraSansCondensed-Italic.ttf, sha256: 57f3b2cfbb07698b9699e613369d33e06b61b827586b63341deaa6c573d264e2, weight: [400, 400], italic: true}
    - {file: files/FiraSansCondensed-BoldItalic.ttf, sha256: aebe32d2d821890e0d66443ca2dc59b237ff34a575048696a96516d857ae0da6, weight: [700, 700], italic: true}
- family: Fjalla One
  package: fontpkg-fjalla-one==1.2
  module: fontpkg_fjalla_one
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/FjallaOne-Regular.ttf, sha256: ce3b299625abe3c76f8acd235b57b3e07ac6ee2d550e106a4b4e4d60095ae2ba, weight: [400, 400], italic: false}
- family: Frank Ruhl Libre
  package: fontpkg-frank-ruhl-libre==6.004
  module: fontpkg_frank_ruhl_libre
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, he]
  faces:
    - {file: 'files/FrankRuhlLibre[wght].ttf', sha256: f9bf26966681037aae894b031bd0dcf2c1bfdfa128dd0640cf276fe62a338a43, weight: [300, 900], italic: false}
- family: Fredoka
  package: fontpkg-fredoka==2.001
  module: fontpkg_fredoka
  licence: OFL-1.1
  tags: [sans, rounded]
  languages: [en, es, fr, de, it, pt, nl, id, he]
  faces:
    - {file: 'files/Fredoka[wdth,wght].ttf', sha256: 2ba02e68b152868aef9ba28e24b3648c7d457fe6f25c761f2c2c53fb61a73fc8, weight: [300, 700], width: [75, 125], italic: false}
- family: Geist Mono
  package: fontpkg-geist-mono==1.701
  module: fontpkg_geist_mono
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/GeistMono[wght].ttf', sha256: d00e590b8eb3a59acc329b2d044fd143ae935090b7da33199ebee27cc7de8196, weight: [100, 900], italic: false}
    - {file: 'files/GeistMono-Italic[wght].ttf', sha256: 70c15be47d55f637197f7e38570dbca16b35777ea647dc3598f61bf3961d2b0d, weight: [100, 900], italic: true}
- family: Geologica
  package: fontpkg-geologica==1.010
  module: fontpkg_geologica
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/Geologica[CRSV,SHRP,slnt,wght].ttf', sha256: 9124d9e88ac6c11d761f35241713a51d68e2c4ebedce0edaca834717a00959ec, weight: [100, 900], italic: false}
- family: Gravitas One
  package: fontpkg-gravitas-one==1.001
  module: fontpkg_gravitas_one
  licence: OFL-1.1
  tags: [display, wide, heavy]
  languages: [en, es, de, it, pt, id]
  faces:
    - {file: files/GravitasOne.ttf, sha256: b40dc45f3354f282107286acf1542072d258c717c8edf1d118ef0105f25e627b, weight: [400, 400], italic: false}
- family: Great Vibes
  package: fontpkg-great-vibes==1.103
  module: fontpkg_great_vibes
  licence: OFL-1.1
  tags: [script]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: files/GreatVibes-Regular.ttf, sha256: 8d509802186f1b51572531ecf313e8098f9a5bfdfaca93f0c9b34467f9982d15, weight: [400, 400], italic: false}
- family: Hammersmith One
  package: fontpkg-hammersmith-one==1.003
  module: fontpkg_hammersmith_one
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/HammersmithOne-Regular.ttf, sha256: 6faf4e9a59a2b25e1016c4e47cf4da4a494d07aee15dc2f708a88caae015ff8a, weight: [400, 400], italic: false}
- family: Heebo
  package: fontpkg-heebo==3.100
  module: fontpkg_heebo
  licence: OFL-1.1
  tags: [sans, text]
  languages: [he]
  only: [he]
  faces:
    - {file: 'files/Heebo[wght].ttf', sha256: 18f930b583fa8fe6b40b2f8263b7ac6afbac07adc91a12467874e7467d3ace30, weight: [100, 900], italic: false}
- family: Hind
  package: fontpkg-hind==2.1
  module: fontpkg_hind
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, pl, tr, id, hi]
  faults: {drawn as something else: ०१२३४५६७८९}
  faces:
    - {file: files/Hind-Light.ttf, sha256: c31b8b6073b14f89187586fb1fa38710d8adae3429ef41e1a398dacbfe839e51, weight: [300, 300], italic: false}
    - {file: files/Hind-Regular.ttf, sha256: 01de158022f53077b52303e46de3b0ab5fb245222a7ffe25a2a57fdd9e969162, weight: [400, 400], italic: false}
    - {file: files/Hind-Medium.ttf, sha256: 70f9c1158390d0c93a8bc24b35b4be4b2439653372bbce7381a32c686fb91a98, weight: [500, 500], italic: false}
    - {file: files/Hind-SemiBold.ttf, sha256: 1742a1b0aba97b49da1d3ee3af568fa997c59a3cfe73829f7bec293f416d25dd, weight: [600, 600], italic: false}
    - {file: files/Hind-Bold.ttf, sha256: 330c54396bc27628c32e69b88654e41065722182c6f33b936a2a46d72c9d6774, weight: [700, 700], italic: false}
- family: Hind Siliguri
  package: fontpkg-hind-siliguri==1.1
  module: fontpkg_hind_siliguri
  licence: OFL-1.1
  tags: [sans, text]
  languages: [bn]
  only: [bn]
  faces:
    - {file: files/HindSiliguri-Light.ttf, sha256: 9d55d0dcc9b54cb0870ae5d5b24caf8d3ca9f304cd90ee6f4fe1e6c8ef833e5a, weight: [300, 300], italic: false}
    - {file: files/HindSiliguri-Regular.ttf, sha256: 45071a7da902a74877f432722f525d00502d61aef71fca4cab3da8a23156c33d, weight: [400, 400], italic: false}
    - {file: files/HindSiliguri-Medium.ttf, sha256: f2759c530d647720a4d4e99faef3c2d150e1452193a9c83fb81c8d29805c13ea, weight: [500, 500], italic: false}
    - {file: files/HindSiliguri-SemiBold.ttf, sha256: 92a9a68240883467830b87b2568242a59e68d4535e9e15f087650e12c4aaca83, weight: [600, 600], italic: false}
    - {file: files/HindSiliguri-Bold.ttf, sha256: d135765781d1a4aebc7dd4a2af221427ec8689060121d8a48b19bca3eeb3977e, weight: [700, 700], italic: false}
- family: IBM Plex Mono
  package: fontpkg-ibm-plex-mono==2.3
  module: fontpkg_ibm_plex_mono
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: files/IBMPlexMono-Light.ttf, sha256: 780bcf65509d72a35ec114b57bcbe220dc6b77d8ea2e9b25e294be3c570c5025, weight: [300, 300], italic: false}
    - {file: files/IBMPlexMono-Regular.ttf, sha256: 6a3412f058c7d8dfd9170c41e85ade48e5156ecb89356110ca57a0a27734af46, weight: [400, 400], italic: false}
    - {file: files/IBMPlexMono-Medium.ttf, sha256: a9b4c49bb299e05b5f6c481e7fb5e78943d2793249a0c8874ab574a2d1ea6755, weight: [500, 500], italic: false}
    - {file: files/IBMPlexMono-Bold.ttf, sha256: ac27abd6450a64dd94467580a02fe6235156d5b92f2926ebbc8e7489df64e0be, weight: [700, 700], italic: false}
    - {file: files/IBMPlexMono-Italic.ttf, sha256: 3362fc791b0652193328b862c1c5f23a789bc7288b1617fa63302f88689a2a34, weight: [400, 400], italic: true}
    - {file: files/IBMPlexMono-BoldItalic.ttf, sha256: af4e05a761e98c1adf064c48a6352c9bec1a6ad70982cd2a544149323391f98e, weight: [700, 700], italic: true}
- family: IBM Plex Sans
  package: fontpkg-ibm-plex-sans==3.201
  module: fontpkg_ibm_plex_sans
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/IBMPlexSans[wdth,wght].ttf', sha256: 3b031aa4216174205bd8471f88a49b91f093169e9e87bd5262242bc5967fe2e3, weight: [100, 700], width: [75, 100], italic: false}
    - {file: 'files/IBMPlexSans-Italic[wdth,wght].ttf', sha256: 0b94c5e981993764db32bf9c610ecc60cbd34ad77ec2f10ba03c64ab75124d8e, weight: [100, 700], width: [75, 100], italic: true}
- family: IBM Plex Sans Arabic
  package: fontpkg-ibm-plex-sans-arabic==1.101
  module: fontpkg_ibm_plex_sans_arabic
  licence: OFL-1.1
  tags: [sans, text]
  languages: [ar, fa, ur]
  only: [ar, fa, ur]
  faults: {not shaped: ڪ}
  faces:
    - {file: files/IBMPlexSansArabic-Light.ttf, sha256: 0af9d1effbb36ff74d13c64f752c771ecb9162a451cf151c5425f4d00d4daa7c, weight: [300, 300], italic: false}
    - {file: files/IBMPlexSansArabic-Regular.ttf, sha256: 6f611412270a132bbac838da9259d4c68569b4175f3b3b8fa3fa36a30b56dab9, weight: [400, 400], italic: false}
    - {file: files/IBMPlexSansArabic-Medium.ttf, sha256: b8363ab9f733dfa4f8e96b8b2102c24b5cf4110fb96d1d3d9a9412f6fb49cf74, weight: [500, 500], italic: false}
    - {file: files/IBMPlexSansArabic-SemiBold.ttf, sha256: 597bd5502e5997be4414e4c9c88834b30ff3784250c84f20bce2b20e53ebd467, weight: [600, 600], italic: false}
    - {file: files/IBMPlexSansArabic-Bold.ttf, sha256: 691e0c891a38637ae6bbdb69700f8042cb0724a137bee615068ffdb92244f61f, weight: [700, 700], italic: false}
- family: Inconsolata
  package: fontpkg-inconsolata==3.1
  module: fontpkg_inconsolata
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/Inconsolata[wdth,wght].ttf', sha256: 23ded25b447074d00659392bf9b1123d89df55cb07b0ad9bfef3366d199b5fcb, weight: [200, 900], width: [50, 200], italic: false}
- family: Indie Flower
  package: fontpkg-indie-flower==2.000
  module: fontpkg_indie_flower
  licence: OFL-1.1
  tags: [hand]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/IndieFlower-Regular.ttf, sha256: ccc94b22b156e9c5dfe50fd051f01b097600b252c24473e624bb43a143140a94, weight: [400, 400], italic: false}
- family: Inter
  package: fontpkg-inter==4.1.post1
  module: fontpkg_inter
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/Inter[opsz,wght].ttf', sha256: 29160a80ff49ddcab2c97711247e08b1fab27a484a329ce8b813d820dc559031, weight: [100, 900], italic: false}
    - {file: 'files/Inter-Italic[opsz,wght].ttf', sha256: acd98e64795781b2058f07b18475e0ecee2a0fe2b42a49e2f9e37d0d6bf66ce6, weight: [100, 900], italic: true}
- family: JetBrains Mono
  package: fontpkg-jetbrains-mono==2.211
  module: fontpkg_jetbrains_mono
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/JetBrainsMono[wght].ttf', sha256: 48715a42ec242c21e9f02692891e147d022299a52e48d5e413e1a942193ffeda, weight: [100, 800], italic: false}
    - {file: 'files/JetBrainsMono-Italic[wght].ttf', sha256: 85ae2a5cd3f56baf1ce1c21a851322c58e3d8fbe8e8ad4a4d090a820dd7fe558, weight: [100, 800], italic: true}
- family: Josefin Sans
  package: fontpkg-josefin-sans==2.1
  module: fontpkg_josefin_sans
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/JosefinSans[wght].ttf', sha256: 9255abdb5f393bc51e101abbd07a716a977fd3e15472b1b84b260f426a342bfd, weight: [100, 700], italic: false}
    - {file: 'files/JosefinSans-Italic[wght].ttf', sha256: c22b42ca690be7ea07d04415ac70b48603dff88e854738cba4bd87027b905ef1, weight: [100, 700], italic: true}
- family: Jost
  package: fontpkg-jost==3.710
  module: fontpkg_jost
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru]
  faces:
    - {file: 'files/Jost[wght].ttf', sha256: 6343b70971000b04c5d401c96ae08ce371086135e999d5e1e1413039c0213076, weight: [100, 900], italic: false}
    - {file: 'files/Jost-Italic[wght].ttf', sha256: 15a6f7e3e11f9e8e338a583a6fe03e8f6b1d9ce877efa3fe579282b6c1cb15fe, weight: [100, 900], italic: true}
- family: Kalam
  package: fontpkg-kalam==2.001
  module: fontpkg_kalam
  licence: OFL-1.1
  tags: [hand]
  languages: [en, es, fr, de, it, pt, pl, tr, id, hi]
  faces:
    - {file: files/Kalam-Light.ttf, sha256: 2b8f2c0208d397a1823688783da3317d6af18ea007a9a1b56ddb17e27820507e, weight: [300, 300], italic: false}
    - {file: files/Kalam-Regular.ttf, sha256: 57cecb63d4608019371954274ae1d8c397764debd5b19d4a33c1efa4dc923c0b, weight: [400, 400], italic: false}
    - {file: files/Kalam-Bold.ttf, sha256: 2f6576601db015d4f6c08678120277fc8510b98c06e932ce7a6a9cbff4cbdded, weight: [700, 700], italic: false}
- family: Kanit
  package: fontpkg-kanit==2.0
  module: fontpkg_kanit
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, th]
  faces:
    - {file: files/Kanit-Regular.ttf, sha256: 27170c049660b2f962d3ed28441fd20f4c743503ca031fec9c2b4542d6c52736, weight: [400, 400], italic: false}
    - {file: files/Kanit-Medium.ttf, sha256: 50a237034244026a7c63fe55e24e0b4298babe363cde043e032075b764c545a2, weight: [500, 500], italic: false}
    - {file: files/Kanit-Bold.ttf, sha256: 5dec5b080dab13de9d2295437c0ff3ec05c9e75587dfc31358c005eb4efa5e70, weight: [700, 700], italic: false}
    - {file: files/Kanit-Black.ttf, sha256: 5d290c2cc9926764bd782aa6abc47a8f55bd64641d0afb56e115ee522698ee7e, weight: [900, 900], italic: false}
    - {file: files/Kanit-Italic.ttf, sha256: 7cbe69393a7bf948dd49e575369344a907f06b0182e7a618c033c67208abb27d, weight: [400, 400], italic: true}
    - {file: files/Kanit-BoldItalic.ttf, sha256: 194d26ba90b782465bd4653cc5a1cdf7a9bed7b9e271df4f6fb41b5dba359d78, weight: [700, 700], italic: true}
- family: Libre Baskerville
  package: fontpkg-libre-baskerville==2.5
  module: fontpkg_libre_baskerville
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id]
  faces:
    - {file: 'files/LibreBaskerville[wght].ttf', sha256: 05a95421961341c5b2556285e8415df9db27dab4f4abe22b446b3c6a8b916c5d, weight: [400, 700], italic: false}
    - {file: 'files/LibreBaskerville-Italic[wght].ttf', sha256: 223959683dc73ec4437bd61fabaa4b3f22209e22855ffd3aee36ba61a5116e97, weight: [400, 700], italic: true}
- family: Libre Franklin
  package: fontpkg-libre-franklin==3.0
  module: fontpkg_libre_franklin
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/LibreFranklin[wght].ttf', sha256: 2329f394b10ed1c71107df20fddc11e2bb1b68c1ecbb385f975b36fd64a971f8, weight: [100, 900], italic: false}
    - {file: 'files/LibreFranklin-Italic[wght].ttf', sha256: b8d2f40203bd4d90fe3e805953d9b79d62a6486db756d984b0d8ef4435b367ba, weight: [100, 900], italic: true}
- family: Lilita One
  package: fontpkg-lilita-one==1.002
  module: fontpkg_lilita_one
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, id]
  faces:
    - {file: files/LilitaOne-Regular.ttf, sha256: f5b641c45c69d772ee4eda687bc9fda411d5cad6b0b45371491da4580cbc8d59, weight: [400, 400], italic: false}
- family: Literata
  package: fontpkg-literata==3.103
  module: fontpkg_literata
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/Literata[opsz,wght].ttf', sha256: b41138c9373112f32abb589cc22e8674b06ed4048b0c513be922bdd26f274440, weight: [200, 900], italic: false}
    - {file: 'files/Literata-Italic[opsz,wght].ttf', sha256: d483dfaeba9cbf4ce71d32a52ee65df82f7e35b15fff8d1011cdb242d1fcd465, weight: [200, 900], italic: true}
- family: Lobster
  package: fontpkg-lobster==2.100
  module: fontpkg_lobster
  licence: OFL-1.1
  tags: [script]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: files/Lobster-Regular.ttf, sha256: d6568e697fd50cedc0be04d8aae4127fe95add607e7bff954ca88604be80c205, weight: [400, 400], italic: false}
- family: Lobster Two
  package: fontpkg-lobster-two==1.6
  module: fontpkg_lobster_two
  licence: OFL-1.1
  tags: [script]
  languages: [en, es, fr, de, it, pt, pl, id]
  faces:
    - {file: files/LobsterTwo-Regular.ttf, sha256: be3d8ce18188bc559de37e4355f5f902b4960a7b65a99efb78c03bb65bb782e6, weight: [400, 400], italic: false}
    - {file: files/LobsterTwo-Bold.ttf, sha256: 5255b383fc8aa432e4e7e5f8005210477c0983370adc6ad6205c9bd2cd1ceb76, weight: [700, 700], italic: false}
    - {file: files/LobsterTwo-Italic.ttf, sha256: c727ae1d9e1e166a7c0679fcf79c2ff0c21bc5483ee253fdfee2f5792c0bebd9, weight: [400, 400], italic: true}
    - {file: files/LobsterTwo-BoldItalic.ttf, sha256: 980ee087455f1f0a96fb2ea74bef441a2bf29048e2c739d11683d330cfc19329, weight: [700, 700], italic: true}
- family: Lora
  package: fontpkg-lora==3.8
  module: fontpkg_lora
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Lora[wght].ttf', sha256: 822a6621ccbe8d97d20ac88c1c41f5615c9c2c202eaa75f272cd452aac6475a7, weight: [400, 700], italic: false}
    - {file: 'files/Lora-Italic[wght].ttf', sha256: 22d8d8854b53807aa664ca34f2031a9ed57a1d0dea296b8b96cdd3aad937a2b3, weight: [400, 700], italic: true}
- family: Luckiest Guy
  package: fontpkg-luckiest-guy==1.001
  module: fontpkg_luckiest_guy
  licence: Apache-2.0
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  capitals: true
  faces:
    - {file: files/LuckiestGuy-Regular.ttf, sha256: cfbdd68a039f92df51cf3721506af6242e64594c6325fe0bedbeff3fe385d980, weight: [400, 400], italic: false}
- family: Marcellus
  package: fontpkg-marcellus==1.000
  module: fontpkg_marcellus
  licence: OFL-1.1
  tags: [serif]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/Marcellus-Regular.ttf, sha256: 1cf0cd10b17d35e852729962cc1ffaffed94514895972458345e2df34abb2f81, weight: [400, 400], italic: false}
- family: Montserrat
  package: fontpkg-montserrat==9.0
  module: fontpkg_montserrat
  licence: OFL-1.1
  tags: [sans, wide]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Montserrat[wght].ttf', sha256: 0f7b311b2f3279e4eef9b2f968bcdbab6e28f4daeb1f049f4f278a902bcd82f7, weight: [100, 900], italic: false}
    - {file: 'files/Montserrat-Italic[wght].ttf', sha256: 51607f316bc020e59f03cbf51543eecffbea501c0b31d73e5b82927c5cca442c, weight: [100, 900], italic: true}
- family: Mukta
  package: fontpkg-mukta==2.538
  module: fontpkg_mukta
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, pl, tr, id, hi]
  faces:
    - {file: files/Mukta-Light.ttf, sha256: 161f2f22d33a1c75d9fb37d74ea99e8dbbe119cd5c102c83146fb032a552e8f2, weight: [300, 300], italic: false}
    - {file: files/Mukta-Regular.ttf, sha256: 2958e4af564507df2a856164df6f9978dacb03f999a4f34a0c269dc8a4de9688, weight: [400, 400], italic: false}
    - {file: files/Mukta-Medium.ttf, sha256: 4db18bd8f19582607e8a6af0c4bf158b4b3378b426e42ad39d444d216c70074c, weight: [500, 500], italic: false}
    - {file: files/Mukta-SemiBold.ttf, sha256: f437fb098f8f29acb8628617cb2682f0780ef22fa8b0443de1f66090c36e510a, weight: [600, 600], italic: false}
    - {file: files/Mukta-Bold.ttf, sha256: 7d22891cd57507b04af95a67ffaf59b7073b3595a27d1cfbbcefb418de820a12, weight: [700, 700], italic: false}
    - {file: files/Mukta-ExtraBold.ttf, sha256: 328eeebffe06fac60d60b46fe60c3995a908d2347e9c285f1eef1a0c9d73e004, weight: [800, 800], italic: false}
- family: Noto Kufi Arabic
  package: fontpkg-noto-kufi-arabic==2.109
  module: fontpkg_noto_kufi_arabic
  licence: OFL-1.1
  tags: [sans]
  languages: [ar, fa, ur]
  only: [ar, fa, ur]
  faces:
    - {file: 'files/NotoKufiArabic[wght].ttf', sha256: 494f6b61469d7a02a2d63f0fc4930bb007388d8cfe551de5eb98354e100889f3, weight: [100, 900], italic: false}
- family: Noto Naskh Arabic
  package: pylopdf-fonts-ar==0.1.1
  module: pylopdf_fonts_ar
  licence: OFL-1.1
  tags: [serif, text]
  languages: [ar, fa, ur]
  only: [ar, fa, ur]
  faces:
    - {file: NotoNaskhArabic-Variable.ttf, sha256: 67b5a525a661b607971fbd3f96a81b89d3a768e74534fca84f18ac97e6fab72f, weight: [400, 700], italic: false}
- family: Noto Sans
  package: fontpkg-noto-sans==2.15
  module: fontpkg_noto_sans
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el, hi]
  faces:
    - {file: 'files/NotoSans[wdth,wght].ttf', sha256: bfb7bb691513f12e734dc346c03a03f784912432d7e3fa8e56efcf906fe86b3d, weight: [100, 900], width: [62, 100], italic: false}
    - {file: 'files/NotoSans-Italic[wdth,wght].ttf', sha256: 58e6e0ebd1931b29a365aa2d3e2ee9a9e831a3af7cf3ad1462d4e72154f0b291, weight: [100, 900], width: [62, 100], italic: true}
- family: Noto Sans Arabic
  package: pylopdf-fonts-ar==0.1.1
  module: pylopdf_fonts_ar
  licence: OFL-1.1
  tags: [sans, text]
  languages: [ar, fa, ur]
  only: [ar, fa, ur]
  faces:
    - {file: NotoSansArabic-Variable.ttf, sha256: 63111b5b2e074dd48cc67692e0a2726d86ee94c1c37fe8598257b7b4e87e869e, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Sans Devanagari
  package: pylopdf-fonts-hi==0.1.1
  module: pylopdf_fonts_hi
  licence: OFL-1.1
  tags: [sans, text]
  languages: [hi]
  only: [hi]
  faces:
    - {file: NotoSansDevanagari-Variable.ttf, sha256: 9ce7b04f60e363d8870e5997744cf85cf69d38a4d7d129d364d92a3b14b461d7, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Sans Hebrew
  package: pylopdf-fonts-he==0.1.1
  module: pylopdf_fonts_he
  licence: OFL-1.1
  tags: [sans, text]
  languages: [he]
  only: [he]
  faces:
    - {file: NotoSansHebrew-Variable.ttf, sha256: 7ef36a2c3593758cdb622e1bdef4f84523e92fbc3ccc667438dd80ff54c2de88, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Sans JP
  package: pylopdf-fonts-jp==0.1.1
  module: pylopdf_fonts_jp
  licence: OFL-1.1
  tags: [sans, text]
  languages: [ja]
  only: [ja]
  faces:
    - {file: NotoSansJP-Regular.otf, sha256: dff723ba59d57d136764a04b9b2d03205544f7cd785a711442d6d2d085ac5073, weight: [400, 400], italic: false}
- family: Noto Sans Khmer
  package: fontpkg-noto-sans-khmer==2.4
  module: fontpkg_noto_sans_khmer
  licence: OFL-1.1
  tags: [sans, text]
  languages: [km]
  only: [km]
  faces:
    - {file: 'files/NotoSansKhmer[wdth,wght].ttf', sha256: f37a8431a0c5d5ed2f81a767417546aca576a81fb7eff9c924d46aecf828f2ca, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Sans KR
  package: pylopdf-fonts-ko==0.1.1
  module: pylopdf_fonts_ko
  licence: OFL-1.1
  tags: [sans, text]
  languages: [ko]
  only: [ko]
  faces:
    - {file: NotoSansKR-Regular.otf, sha256: 69975a0ac8472717870aefeab0a4d52739308d90856b9955313b2ad5e0148d68, weight: [400, 400], italic: false}
- family: Noto Sans SC
  package: pylopdf-fonts-zh-cn==0.1.1
  module: pylopdf_fonts_zh_cn
  licence: OFL-1.1
  tags: [sans, text]
  languages: [zh]
  only: [zh]
  faces:
    - {file: NotoSansSC-Regular.otf, sha256: faa6c9df652116dde789d351359f3d7e5d2285a2b2a1f04a2d7244df706d5ea9, weight: [400, 400], italic: false}
- family: Noto Sans Tamil
  package: fontpkg-noto-sans-tamil==2.004
  module: fontpkg_noto_sans_tamil
  licence: OFL-1.1
  tags: [sans, text]
  languages: [ta]
  only: [ta]
  faces:
    - {file: 'files/NotoSansTamil[wdth,wght].ttf', sha256: aa3a9b321f4b0bb2c40203ffbde9af89713227866e0e13f76e5b9eeea727cf88, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Sans TC
  package: pylopdf-fonts-zh-tw==0.1.1
  module: pylopdf_fonts_zh_tw
  licence: OFL-1.1
  tags: [sans, text]
  languages: [zh-Hant]
  only: [zh-Hant]
  faces:
    - {file: NotoSansTC-Regular.otf, sha256: 5bab0cb3c1cf89dde07c4a95a4054b195afbcfe784d69d75c340780712237537, weight: [400, 400], italic: false}
- family: Noto Sans Telugu
  package: fontpkg-noto-sans-telugu==2.005
  module: fontpkg_noto_sans_telugu
  licence: OFL-1.1
  tags: [sans, text]
  languages: [te]
  only: [te]
  faces:
    - {file: 'files/NotoSansTelugu[wdth,wght].ttf', sha256: e618af7bf999df192ed4f388eba2e563f2b5015034e9cbb317b5bd793bd7334d, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Sans Thai
  package: pylopdf-fonts-th==0.1.1
  module: pylopdf_fonts_th
  licence: OFL-1.1
  tags: [sans, text]
  languages: [th]
  only: [th]
  faces:
    - {file: NotoSansThai-Variable.ttf, sha256: 5a1c559bb539583c8a1fd99d1c5b9491e5e14478c9cd2bd0970d5c3096cc9ef8, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Serif
  package: fontpkg-noto-serif==2.15
  module: fontpkg_noto_serif
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/NotoSerif[wdth,wght].ttf', sha256: 4d8e6761424656867019081a1a01336f3cb086982682698714054fc33f782713, weight: [100, 900], width: [62, 100], italic: false}
    - {file: 'files/NotoSerif-Italic[wdth,wght].ttf', sha256: e87acbc6c0efd0d9a20d6a8cbbda2b266c14be3a3a6f5af8ec9d7b2460570ad1, weight: [100, 900], width: [62, 100], italic: true}
- family: Noto Serif Devanagari
  package: pylopdf-fonts-hi==0.1.1
  module: pylopdf_fonts_hi
  licence: OFL-1.1
  tags: [serif, text]
  languages: [hi]
  only: [hi]
  faces:
    - {file: NotoSerifDevanagari-Variable.ttf, sha256: 1191e07bfeb062d80e252eb85b0eafdfbda1e350707a2a60628668e8f677dbbb, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Serif Hebrew
  package: pylopdf-fonts-he==0.1.1
  module: pylopdf_fonts_he
  licence: OFL-1.1
  tags: [serif, text]
  languages: [he]
  only: [he]
  faces:
    - {file: NotoSerifHebrew-Variable.ttf, sha256: 93caef921360788dc3b0e32136bb26f16bc57717ec482d48fc7fd43820617165, weight: [100, 900], width: [62, 100], italic: false}
- family: Noto Serif JP
  package: pylopdf-fonts-jp==0.1.1
  module: pylopdf_fonts_jp
  licence: OFL-1.1
  tags: [serif, text]
  languages: [ja]
  only: [ja]
  faces:
    - {file: NotoSerifJP-Regular.otf, sha256: 2c9a12dbd4f2408c4610c7ee84a108b62d7236c3775baed618c64d9cb44b2f04, weight: [400, 400], italic: false}
- family: Noto Serif KR
  package: pylopdf-fonts-ko==0.1.1
  module: pylopdf_fonts_ko
  licence: OFL-1.1
  tags: [serif, text]
  languages: [ko]
  only: [ko]
  faces:
    - {file: NotoSerifKR-Regular.otf, sha256: 5ea012e15cb7eacc1f680aee1703f3b164791b1443ea3e52b65080cca5d179cf, weight: [400, 400], italic: false}
- family: Noto Serif SC
  package: pylopdf-fonts-zh-cn==0.1.1
  module: pylopdf_fonts_zh_cn
  licence: OFL-1.1
  tags: [serif, text]
  languages: [zh]
  only: [zh]
  faces:
    - {file: NotoSerifSC-Regular.otf, sha256: e8f396decc1f0963a016a989c3d8852e863d1350996f573860a80767c83a1cd3, weight: [400, 400], italic: false}
- family: Noto Serif TC
  package: pylopdf-fonts-zh-tw==0.1.1
  module: pylopdf_fonts_zh_tw
  licence: OFL-1.1
  tags: [serif, text]
  languages: [zh-Hant]
  only: [zh-Hant]
  faces:
    - {file: NotoSerifTC-Regular.otf, sha256: 63515eb0622d589a2f4062e8757c598b3da3bffd053f69abd181c210158ef10c, weight: [400, 400], italic: false}
- family: Noto Serif Thai
  package: pylopdf-fonts-th==0.1.1
  module: pylopdf_fonts_th
  licence: OFL-1.1
  tags: [serif, text]
  languages: [th]
  only: [th]
  faces:
    - {file: NotoSerifThai-Variable.ttf, sha256: 34a7ad11647c845303aabdde639059806c56b84719e5d2ceb28eb038711bdf53, weight: [100, 900], width: [62, 100], italic: false}
- family: Nunito
  package: fontpkg-nunito==3.602
  module: fontpkg_nunito
  licence: OFL-1.1
  tags: [sans, rounded, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Nunito[wght].ttf', sha256: bb55a5ca5c2042335b3991af27c4d0705d0ef41cac6164ac737fd8f2a1e85207, weight: [200, 1000], italic: false}
    - {file: 'files/Nunito-Italic[wght].ttf', sha256: b520cc871868b0acfca1beda875df7f4a44ebce914f8a89f83977fc9c09529c8, weight: [200, 1000], italic: true}
- family: Oleo Script
  package: fontpkg-oleo-script==1.002
  module: fontpkg_oleo_script
  licence: OFL-1.1
  tags: [script]
  languages: [en, es, de, it, pt, id]
  faces:
    - {file: files/OleoScript-Regular.ttf, sha256: 1aa003ac938adf9bea644c406ce90eeb1913138aa1d7492242c0ca948c0f48ac, weight: [400, 400], italic: false}
    - {file: files/OleoScript-Bold.ttf, sha256: 7e4843c9d74233f00a2815954177e33758c1c42a08d218b11c131cf7d818f1d5, weight: [700, 700], italic: false}
- family: Open Sans
  package: fontpkg-open-sans==3.3
  module: fontpkg_open_sans
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el, he]
  faces:
    - {file: 'files/OpenSans[wdth,wght].ttf', sha256: 36643644f318a812aab2d2ed3bb98f8cf0872527f835fe9398d95fe6b9adb878, weight: [300, 800], width: [75, 100], italic: false}
    - {file: 'files/OpenSans-Italic[wdth,wght].ttf', sha256: fe269381e992f32e135801740998544d6235061e37c93ec067ad2be3edd5b17b, weight: [300, 800], width: [75, 100], italic: true}
- family: Orbitron
  package: fontpkg-orbitron==2.1
  module: fontpkg_orbitron
  licence: OFL-1.1
  tags: [display, wide]
  languages: [en, es, fr, de, it, pt, nl, id]
  faces:
    - {file: 'files/Orbitron[wght].ttf', sha256: f42db2dd16e642258e35782916eceb1dcdbea06fb958d77ad71dc5963587e8fd, weight: [400, 900], italic: false}
- family: Oswald
  package: fontpkg-oswald==4.103
  module: fontpkg_oswald
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Oswald[wght].ttf', sha256: 5b38c246e255a12f5712d640d56bcced0472466fc68983d2d0410ec0457c2817, weight: [200, 700], italic: false}
- family: Overpass
  package: fontpkg-overpass==4.000
  module: fontpkg_overpass
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Overpass[wght].ttf', sha256: 970717df17a7f9911dee45f60695d05bfa9d745fa0a11fc5c348371fa21f0073, weight: [100, 900], italic: false}
    - {file: 'files/Overpass-Italic[wght].ttf', sha256: 3b45ac4193930bbeb491b5c76227afd5991607712f0d16d6bc5d74db6bbd8172, weight: [100, 900], italic: true}
- family: Pacifico
  package: fontpkg-pacifico==3.001
  module: fontpkg_pacifico
  licence: OFL-1.1
  tags: [script]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: files/Pacifico-Regular.ttf, sha256: 5b6c0d5334a7bf77dea52b975c5a0c408878c0f7115ed5b6fb151f634b7bf701, weight: [400, 400], italic: false}
- family: Permanent Marker
  package: fontpkg-permanent-marker==1.001
  module: fontpkg_permanent_marker
  licence: Apache-2.0
  tags: [hand, heavy]
  languages: [en, es, fr, de, it, pt, id]
  capitals: true
  faces:
    - {file: files/PermanentMarker-Regular.ttf, sha256: 28f82c8a7943cb8e9d599f8554da1d4fc75dbcf69b9885ad6c0611d20c6946c5, weight: [400, 400], italic: false}
- family: Play
  package: fontpkg-play==2.101
  module: fontpkg_play
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: files/Play-Regular.ttf, sha256: eed0da79005cab35d6ed0eacab594ed67cc643be0b2632fa9e440b3bc5078dc4, weight: [400, 400], italic: false}
    - {file: files/Play-Bold.ttf, sha256: 45c572eccda4cf335165b750345258e753035bf48ee2fdf37faa07c7db88bce0, weight: [700, 700], italic: false}
- family: Playfair Display
  package: fontpkg-playfair-display==1.203
  module: fontpkg_playfair_display
  licence: OFL-1.1
  tags: [serif]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/PlayfairDisplay[wght].ttf', sha256: c40f2293766a503bc70cce9e512ef844a4ccb7cbcde792fe2ea31d191917d8d6, weight: [400, 900], italic: false}
    - {file: 'files/PlayfairDisplay-Italic[wght].ttf', sha256: a5e26dc5e2e77fb2803a0bf02fd4f81ee136ec8dea863ccdb0c59a263b21378b, weight: [400, 900], italic: true}
- family: Poppins
  package: fontpkg-poppins==4.4
  module: fontpkg_poppins
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, pl, tr, id, hi]
  faults: {drawn as something else: ०१२३४५६७८९}
  faces:
    - {file: files/Poppins-Regular.ttf, sha256: 7e65201e9b79159e2300267cc885e16c8dcef2424cdfa09a29bfb0980a94a7ba, weight: [400, 400], italic: false}
    - {file: files/Poppins-Medium.ttf, sha256: 90373e7d838d32468438fc3e152dca0bdb12edcab99ea639f158790b1ba1fd05, weight: [500, 500], italic: false}
    - {file: files/Poppins-Bold.ttf, sha256: 983676516167748b74de6f4771fb384c664fd913acb8b471122ecacf5da5ea6c, weight: [700, 700], italic: false}
    - {file: files/Poppins-Black.ttf, sha256: d82aaaf98a9283f9a8edd24e51173337d8eaf09e25cd3d98831f8ec8461748a1, weight: [900, 900], italic: false}
    - {file: files/Poppins-Italic.ttf, sha256: 4fa76ae75b40f926420514044722cb97f32186cafd3b38263cc34dad7174d46d, weight: [400, 400], italic: true}
    - {file: files/Poppins-BoldItalic.ttf, sha256: 3572ac8116a0ac7317d342262b29937bcbaf94d8f03f90df6fe666fa7e2fb43a, weight: [700, 700], italic: true}
- family: Press Start 2P
  package: fontpkg-press-start-2p==3.000
  module: fontpkg_press_start_2p
  licence: OFL-1.1
  tags: [display, pixel, wide]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru, uk, el]
  faces:
    - {file: files/PressStart2P-Regular.ttf, sha256: 034c77f1f05ec89421e4a63f0e3a4ca1ecf852cc6d2bf611f126f275728e017d, weight: [400, 400], italic: false}
- family: Prompt
  package: fontpkg-prompt==1.1
  module: fontpkg_prompt
  licence: OFL-1.1
  tags: [sans]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, th]
  faces:
    - {file: files/Prompt-Regular.ttf, sha256: dbd497803cec3caffbc6b7f599ca6fed8beea0ed7e0ad1e098130c5ebbc4fd42, weight: [400, 400], italic: false}
    - {file: files/Prompt-Medium.ttf, sha256: 6a42451be692eba473c639f4bcdc6c6d9160a3d632319a64287e3ed1fae15d6b, weight: [500, 500], italic: false}
    - {file: files/Prompt-Bold.ttf, sha256: 02813ca4f93c1df27e271f10fef3db6e34e66751ae1f4a3ed82ae06cb20150ea, weight: [700, 700], italic: false}
    - {file: files/Prompt-Black.ttf, sha256: 4fbb63f90ce9ea4214461942b521b13f6d2f7194a67de848363d829c3fdf3e66, weight: [900, 900], italic: false}
    - {file: files/Prompt-Italic.ttf, sha256: c1188176de49e376990dff829c1bc0d686b17df96dd465f9e9368ccb2f2883cd, weight: [400, 400], italic: true}
    - {file: files/Prompt-BoldItalic.ttf, sha256: d1c26068cd1291d238c04a064e169ce867315aab256bf7bd12cbe0969bb36b3a, weight: [700, 700], italic: true}
- family: PT Sans Narrow
  package: fontpkg-pt-sans-narrow==2.003
  module: fontpkg_pt_sans_narrow
  licence: OFL-1.1
  tags: [sans, condensed, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru, uk]
  faces:
    - {file: files/PT_Sans-Narrow-Web-Regular.ttf, sha256: 4102edda03059163771869d258df54ac8563c408fa6e9ef75b2ddc85eabea6f4, weight: [400, 400], italic: false}
    - {file: files/PT_Sans-Narrow-Web-Bold.ttf, sha256: e69d83bcf5bd647892b4e2b22f5098dabd55c989413513197722fc156fb9f00e, weight: [700, 700], italic: false}
- family: PT Serif
  package: fontpkg-pt-serif==1.0
  module: fontpkg_pt_serif
  licence: OFL-1.1
  tags: [serif, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru, uk]
  faces:
    - {file: files/PT_Serif-Web-Regular.ttf, sha256: a4951fade06ff8f09b7673aa81ffb65a8cd409e24d3289a6dc670bc4dda2557a, weight: [400, 400], italic: false}
    - {file: files/PT_Serif-Web-Bold.ttf, sha256: 038ba7336bd7ea14f12ad155bed51a4345cac5153275d521dec3ba04021c526e, weight: [700, 700], italic: false}
    - {file: files/PT_Serif-Web-Italic.ttf, sha256: f57e95ff9dc85691a3b2e193f2028db36f6663939a46c0fc4f286d618b80b7ce, weight: [400, 400], italic: true}
    - {file: files/PT_Serif-Web-BoldItalic.ttf, sha256: f003788ba08981eb0988b3557a6f224a53dab49c20e283e8b74d5af3c466f8be, weight: [700, 700], italic: true}
- family: Rajdhani
  package: fontpkg-rajdhani==1.201
  module: fontpkg_rajdhani
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, pl, tr, id, hi]
  faults: {drawn as something else: ०१२३४५६७८९}
  faces:
    - {file: files/Rajdhani-Light.ttf, sha256: 140e9f13af69538161c5780fcf7f81594c069aea887e7bffd417ae1c641213c3, weight: [300, 300], italic: false}
    - {file: files/Rajdhani-Regular.ttf, sha256: 6e1fc228a8318251a6e569502ec57bac1e4656c582f92f59ccecc4688e039b98, weight: [400, 400], italic: false}
    - {file: files/Rajdhani-Medium.ttf, sha256: 12ff7dcfe4c206e3875ac53b1762eab57de6a2fa7f5a86c26b97b88d6591eac2, weight: [500, 500], italic: false}
    - {file: files/Rajdhani-SemiBold.ttf, sha256: 94bbd25a18ca665999feb05a537de9fd2b860dcfb78bbe9ca00270825bf235da, weight: [600, 600], italic: false}
    - {file: files/Rajdhani-Bold.ttf, sha256: 691470dd3286a14e9677940d0bf75796179841ba5215cbda1a2c8910a3226afd, weight: [700, 700], italic: false}
- family: Ramabhadra
  package: fontpkg-ramabhadra==1.000
  module: fontpkg_ramabhadra
  licence: OFL-1.1
  tags: [sans, heavy]
  languages: [en, id, te]
  faces:
    - {file: files/Ramabhadra-Regular.ttf, sha256: 68c57789cdf358d70fa7f1fba7f9b93a09541018278dc2fdd98ab82d14a8ffad, weight: [400, 400], italic: false}
- family: Righteous
  package: fontpkg-righteous==1.000
  module: fontpkg_righteous
  licence: OFL-1.1
  tags: [display]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/Righteous-Regular.ttf, sha256: 2ffb3fe5c27d7e6571210b800448c4e234e651b46c6b4426c1bb567e5341348a, weight: [400, 400], italic: false}
- family: Roboto
  package: fontpkg-roboto==3.15
  module: fontpkg_roboto
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/Roboto[wdth,wght].ttf', sha256: d7598e12c5dbef095ff8272cfc55da0250bd07fbdecbac8a530b9b277872a134, weight: [100, 900], width: [75, 100], italic: false}
    - {file: 'files/Roboto-Italic[wdth,wght].ttf', sha256: 9725a847af6b460ffca162ae66d20dad48b01876137947180b42d7dcd7887182, weight: [100, 900], width: [75, 100], italic: true}
- family: Roboto Mono
  package: fontpkg-roboto-mono==3.1
  module: fontpkg_roboto_mono
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/RobotoMono[wght].ttf', sha256: 66a80e79d17e4c7cabd162e2916578a4cc08fd19eef6e2a643305eae9c567b2b, weight: [100, 700], italic: false}
    - {file: 'files/RobotoMono-Italic[wght].ttf', sha256: 49ac343bb7b070071e53f0a8a501d68d140ed98ebd0a43b6b8fb96cf22f09ff7, weight: [100, 700], italic: true}
- family: Roboto Slab
  package: fontpkg-roboto-slab==2.2
  module: fontpkg_roboto_slab
  licence: Apache-2.0
  tags: [slab, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/RobotoSlab[wght].ttf', sha256: 786ae192477447d33c6672c3055fba7cbfe45184c9a79e77a14f15716ca05b16, weight: [100, 900], italic: false}
- family: Rubik
  package: fontpkg-rubik==2.300
  module: fontpkg_rubik
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, id, ru, uk, he, ar, fa]
  faces:
    - {file: 'files/Rubik[wght].ttf', sha256: 1b3a7437ba2af80e465e773ed60c5036d1ba6ace492d89046dbcf18fb31e4e88, weight: [300, 900], italic: false}
    - {file: 'files/Rubik-Italic[wght].ttf', sha256: 08c6c4018a5ada8b517407b46897e46cf6ebb106853fbd3e89addb51d3b59c62, weight: [300, 900], italic: true}
- family: Russo One
  package: fontpkg-russo-one==1.000
  module: fontpkg_russo_one
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, pl, tr, id, ru]
  faces:
    - {file: files/RussoOne-Regular.ttf, sha256: bc0abcc660bd8b7ad3000ecb2898a27c58a29a50f7ec81652fa12e75148d09df, weight: [400, 400], italic: false}
- family: Sarabun
  package: fontpkg-sarabun==1.000
  module: fontpkg_sarabun
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, th]
  faces:
    - {file: files/Sarabun-Regular.ttf, sha256: 226d4f368fbc0457990ddef2692679badfd2c1a4e89e5ac4d43c10ba7743b2f1, weight: [400, 400], italic: false}
    - {file: files/Sarabun-Medium.ttf, sha256: cc7c3016daab3321674fdf6e2ef59850dc0c07503de1cbdb8b90fe8080ada2b4, weight: [500, 500], italic: false}
    - {file: files/Sarabun-Bold.ttf, sha256: d38308ca27d067b9a1b79006337c1f9a66c29aa016d96a9d88d3801da7fa83b9, weight: [700, 700], italic: false}
    - {file: files/Sarabun-ExtraBold.ttf, sha256: 1f4ba0daad63c802d825885341bd7f1f054306a669ea2b183f2b20ee65a0a043, weight: [800, 800], italic: false}
    - {file: files/Sarabun-Italic.ttf, sha256: 595a968e97a8b8179a6bde2d74d4f91b11475dcfb6cf270037d76d8ed71160ea, weight: [400, 400], italic: true}
    - {file: files/Sarabun-BoldItalic.ttf, sha256: 5ef1b930f9a3afed5ec83374b5617cad3a89d91a8fc5e372dc028c2aa2950f8d, weight: [700, 700], italic: true}
- family: Satisfy
  package: fontpkg-satisfy==1.001
  module: fontpkg_satisfy
  licence: Apache-2.0
  tags: [script]
  languages: [en, es, fr, de, it, pt, id]
  faces:
    - {file: files/Satisfy-Regular.ttf, sha256: 55bb141a0a23a32278d5fa7fd2e853824faa173b94774660ebeddb106be07c80, weight: [400, 400], italic: false}
- family: Shadows Into Light
  package: fontpkg-shadows-into-light==1.000
  module: fontpkg_shadows_into_light
  licence: OFL-1.1
  tags: [hand]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/ShadowsIntoLight.ttf, sha256: 1347863151acdc00fa281daaba1a3543dbce5870b55f9cf7479a15bb84007681, weight: [400, 400], italic: false}
- family: Share Tech
  package: fontpkg-share-tech==1.100
  module: fontpkg_share_tech
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, id]
  faces:
    - {file: files/ShareTech-Regular.ttf, sha256: 2d1dc42631c22ce99285a3a7c1d0ca9e0bae9e67aa1ca01a501081f27a203df4, weight: [400, 400], italic: false}
- family: Source Code Pro
  package: fontpkg-source-code-pro==1.26
  module: fontpkg_source_code_pro
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: 'files/SourceCodePro[wght].ttf', sha256: b400fc584e10aff25d0e775ce181b4fc1c5ea1b5dc37b81aeb2084375b945790, weight: [200, 900], italic: false}
    - {file: 'files/SourceCodePro-Italic[wght].ttf', sha256: 6db77d25aa7b30eff449305b5c998e475694c74d398421127ea5a60f536413cd, weight: [200, 900], italic: true}
- family: Source Sans 3
  package: fontpkg-source-sans-3==3.52
  module: fontpkg_source_sans_3
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk, el]
  faces:
    - {file: 'files/SourceSans3[wght].ttf', sha256: 042fe2cc0b933e328410d7acbd0aa6a1873dca5aef81875f4bc214b08825c7b9, weight: [200, 900], italic: false}
    - {file: 'files/SourceSans3-Italic[wght].ttf', sha256: 39e3ab05ccd7cb94907c31005bb5bec1d5432f0b096a2b782976e217a540eb6c, weight: [200, 900], italic: true}
- family: Space Mono
  package: fontpkg-space-mono==1.003
  module: fontpkg_space_mono
  licence: OFL-1.1
  tags: [mono, text]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id]
  faces:
    - {file: files/SpaceMono-Regular.ttf, sha256: 95837e182baeeada83368f7748db28357f0a1b75c6b84ff7065b5edf933c8e18, weight: [400, 400], italic: false}
    - {file: files/SpaceMono-Bold.ttf, sha256: 405e73d41afb7e5906efce206a326af5c956f38e255f35421c260e861e599c59, weight: [700, 700], italic: false}
    - {file: files/SpaceMono-Italic.ttf, sha256: eca264c8690a91fe837d19a6badf2d88961610c4c8aafcb196526192a9f258c5, weight: [400, 400], italic: true}
    - {file: files/SpaceMono-BoldItalic.ttf, sha256: cdcc95eddee312879a9728494e595f591cb159f3f276d79bc58673dec7e57138, weight: [700, 700], italic: true}
- family: Tajawal
  package: fontpkg-tajawal==1.700
  module: fontpkg_tajawal
  licence: OFL-1.1
  tags: [sans, text]
  languages: [en, es, fr, de, it, pt, id, ar]
  faces:
    - {file: files/Tajawal-Light.ttf, sha256: ab26ed3e0c5af2c71b469b5780decff8088d290ab91aa29b07321580136e813a, weight: [300, 300], italic: false}
    - {file: files/Tajawal-Regular.ttf, sha256: 6882892da3e03527d5db2bbab3b48bde6ef2e878a43f522d1a4eebda90010a19, weight: [400, 400], italic: false}
    - {file: files/Tajawal-Medium.ttf, sha256: 1ff8bd943a261c9dd7906bdb1993cab87b6d925a7fb5f848cdb51ed301531090, weight: [500, 500], italic: false}
    - {file: files/Tajawal-Bold.ttf, sha256: 0342ab6b74b6bd1b4b5bf7beda45a9734a2b3147a31e8a3a45b6a3417a52d9d7, weight: [700, 700], italic: false}
    - {file: files/Tajawal-Black.ttf, sha256: da582a579d3200869535dc994d2349608a8582042f8776b3679b157015db287c, weight: [900, 900], italic: false}
- family: Teko
  package: fontpkg-teko==2.000
  module: fontpkg_teko
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faults: {drawn as something else: ०१२३४५६७८९}
  faces:
    - {file: 'files/Teko[wght].ttf', sha256: d1321889f262bbbff632e7976349853399cd097b6f382d4b19790c915c13c1ae, weight: [300, 700], italic: false}
- family: Titan One
  package: fontpkg-titan-one==1.001
  module: fontpkg_titan_one
  licence: OFL-1.1
  tags: [display, heavy]
  languages: [en, es, fr, de, it, pt, pl, id]
  faces:
    - {file: files/TitanOne-Regular.ttf, sha256: 563ff6de179bbd44bcd7d2a6c448d6dc3bf935834237cf1250e506e65cd86ff1, weight: [400, 400], italic: false}
- family: Unbounded
  package: fontpkg-unbounded==1.701
  module: fontpkg_unbounded
  licence: OFL-1.1
  tags: [display, wide]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru, uk]
  faces:
    - {file: 'files/Unbounded[wght].ttf', sha256: 323b511be380c8d474ef030686b71aedde501f8d9cd46da558b7c40454372c3f, weight: [200, 900], italic: false}
- family: Varela Round
  package: fontpkg-varela-round==3.010
  module: fontpkg_varela_round
  licence: OFL-1.1
  tags: [sans, rounded]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, he]
  faces:
    - {file: files/VarelaRound-Regular.ttf, sha256: e1e47eb66dbc2ddc106661338e712d9176c9e83c669a82fde155324823d03aa2, weight: [400, 400], italic: false}
- family: Yanone Kaffeesatz
  package: fontpkg-yanone-kaffeesatz==2.003
  module: fontpkg_yanone_kaffeesatz
  licence: OFL-1.1
  tags: [sans, condensed]
  languages: [en, es, fr, de, it, pt, nl, pl, tr, vi, id, ru]
  faces:
    - {file: 'files/YanoneKaffeesatz[wght].ttf', sha256: 17e3bd546d57d2c41200866ac310bd76b8c59c44cd738f6ca402a285f45e97b8, weight: [200, 700], italic: false}
- family: Yellowtail
  package: fontpkg-yellowtail==1.002
  module: fontpkg_yellowtail
  licence: Apache-2.0
  tags: [script]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/Yellowtail-Regular.ttf, sha256: 3e06841b13000975f3cc38aa84e326e601a4378a4c52d50b5e9fee3598c5d236, weight: [400, 400], italic: false}
- family: Zeyada
  package: fontpkg-zeyada==1.002
  module: fontpkg_zeyada
  licence: OFL-1.1
  tags: [hand]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/Zeyada.ttf, sha256: 09f23d0d78b6e166ddb8480793bb550ab4c2aaf6602eda47a394fee93d2a9667, weight: [400, 400], italic: false}
- family: Zilla Slab
  package: fontpkg-zilla-slab==1.002
  module: fontpkg_zilla_slab
  licence: OFL-1.1
  tags: [slab, text]
  languages: [en, es, fr, de, it, pt, pl, tr, id]
  faces:
    - {file: files/ZillaSlab-Light.ttf, sha256: 4c3dfcd4a5bb71ee28b6c2ec8e8bfec720f619bc00e12a13a88f0f233af7f851, weight: [300, 300], italic: false}
    - {file: files/ZillaSlab-Regular.ttf, sha256: 41a4626844da9216b031308d4423045c765fe4231d99862d85d7d74509d37703, weight: [400, 400], italic: false}
    - {file: files/ZillaSlab-Medium.ttf, sha256: d344b0f60cd5fb2d34c4168d2811ba684163e5665e20cccbcfb6ac822d84a500, weight: [500, 500], italic: false}
    - {file: files/ZillaSlab-Bold.ttf, sha256: 4ec3a04a4eef37074b42ef542e4d874e13646668cfe65256e0bf100441cf8719, weight: [700, 700], italic: false}
    - {file: files/ZillaSlab-Italic.ttf, sha256: ff0cd7a2f0db59d017d51b4ed9003f58bf21ae218ab2a965aa3bc1dd894c152b, weight: [400, 400], italic: true}
    - {file: files/ZillaSlab-BoldItalic.ttf, sha256: 7951036c92de71e3c88ea01abe031d5bdaddf4639022a3e1cb92322f2e88d2cf, weight: [700, 700], italic: true}
