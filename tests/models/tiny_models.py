"""Models of the published formats, small enough to make in a test."""

import io
import json
import string

WORDS = ["the", "door", "is", "open", "die", "tür", "ist", "offen", "la", "porte", "est", "ouverte"]


def sentencepiece_model():
    import sentencepiece

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([" ".join(WORDS)] * 20),
        model_writer=model,
        model_type="word",
        vocab_size=len(WORDS) + 3,
        minloglevel=2,
    )
    return model.getvalue()


def taught(model, lessons):
    """The model once it has learnt, by heart, pairs of token ids of one length."""
    import torch

    sources, targets = map(torch.tensor, zip(*lessons, strict=True))
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(80):
        optimiser.zero_grad()
        model(input_ids=sources, labels=targets).loss.backward()
        optimiser.step()
        # As in published models, and as CTranslate2 takes for granted, padding has no embedding.
        model.get_input_embeddings().weight.data[model.config.pad_token_id] = 0
    return model.eval()


def _shape(tokenizer, size):
    import torch

    torch.manual_seed(0)
    halves = {"layers": 1, "attention_heads": 2, "ffn_dim": 32, "layerdrop": 0.0}
    return {f"{half}_{key}": value for half in ("encoder", "decoder") for key, value in halves.items()} | {
        "vocab_size": size,
        "d_model": 32,
        "dropout": 0.0,
        "attention_dropout": 0.0,
        "scale_embedding": True,
        "pad_token_id": tokenizer.pad_token_id,
        "eos_token_id": tokenizer.eos_token_id,
    }


def _vocabulary_files(folder, tokens):
    folder.mkdir(parents=True)
    (folder / "pieces.model").write_bytes(sentencepiece_model())
    (folder / "vocab.json").write_text(json.dumps({token: n for n, token in enumerate(tokens)}))
    return str(folder / "pieces.model"), str(folder / "vocab.json")


def _saved(folder, tokenizer, model, lessons):
    tokenizer.save_pretrained(folder)
    taught(model, lessons).save_pretrained(folder)
    (folder / "README.md").write_text("---\nlicense: cc-by-4.0\n---\n")
    return folder


def marian(folder, source, target, text, translation):
    import transformers

    pieces, vocabulary = _vocabulary_files(
        folder, ["</s>", "<unk>", "<s>", *(f"▁{w}" for w in WORDS), "<pad>"]
    )
    tokenizer = transformers.MarianTokenizer(
        pieces, pieces, vocabulary, source_lang=source, target_lang=target
    )
    shape = _shape(tokenizer, len(tokenizer))
    config = transformers.MarianConfig(**shape, decoder_start_token_id=tokenizer.pad_token_id)
    lessons = [(tokenizer(text).input_ids, tokenizer(translation).input_ids)]
    return _saved(folder, tokenizer, transformers.MarianMTModel(config), lessons)


def many_to_many(folder, nllb):
    """It knows one English sentence, in German and in French."""
    import transformers

    tokens = ["<s>", "<pad>", "</s>", "<unk>", *(f"▁{word}" for word in WORDS)]
    if nllb:
        codes = "eng_Latn", "deu_Latn", "fra_Latn"
        letters = [*tokens[:4], "▁", *sorted(set("".join(WORDS)))]
        merges = list(dict.fromkeys((f"▁{word[:n]}", word[n]) for word in WORDS for n in range(len(word))))
        vocabulary = {token: n for n, token in enumerate([*letters, *map("".join, merges)])}
        tokenizer = transformers.NllbTokenizer(vocabulary, merges, extra_special_tokens=list(codes))
        size = len(tokenizer)
    else:
        codes = "en", "de", "fr"
        pieces, vocabulary = _vocabulary_files(folder, tokens)
        tokenizer = transformers.M2M100Tokenizer(vocabulary, pieces)
        size = len(tokens) + len(tokenizer.lang_token_to_id) + tokenizer.num_madeup_words
    lessons = []
    for code, translation in zip(codes[1:], ("die tür ist offen", "la porte est ouverte"), strict=True):
        tokenizer.src_lang, tokenizer.tgt_lang = codes[0], code
        lesson = tokenizer("the door is open", text_target=translation)
        lessons.append((lesson.input_ids, lesson.labels))
    model = transformers.M2M100ForConditionalGeneration(transformers.M2M100Config(**_shape(tokenizer, size)))
    return _saved(folder, tokenizer, model, lessons)


def stable_diffusion(folder):
    import diffusers
    import torch
    import transformers

    torch.manual_seed(0)
    letters = [letter + end for letter in string.ascii_lowercase for end in ("", "</w>")]
    vocabulary = {token: n for n, token in enumerate(["<|startoftext|>", "<|endoftext|>", *letters])}
    text = transformers.CLIPTextConfig(
        vocab_size=len(vocabulary),
        hidden_size=8,
        intermediate_size=8,
        num_hidden_layers=1,
        num_attention_heads=2,
        bos_token_id=0,
        eos_token_id=1,
    )
    small = {"block_out_channels": (8, 8), "layers_per_block": 1, "norm_num_groups": 4}
    diffusers.StableDiffusionPipeline(
        vae=diffusers.AutoencoderKL(
            down_block_types=["DownEncoderBlock2D"] * 2, up_block_types=["UpDecoderBlock2D"] * 2, **small
        ),
        unet=diffusers.UNet2DConditionModel(
            sample_size=16,
            cross_attention_dim=8,
            attention_head_dim=2,
            down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
            up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"),
            **small,
        ),
        text_encoder=transformers.CLIPTextModel(text),
        tokenizer=transformers.CLIPTokenizer(vocabulary, [], model_max_length=77),
        scheduler=diffusers.DDIMScheduler(steps_offset=1, clip_sample=False),
        safety_checker=None,
        feature_extractor=None,
        requires_safety_checker=False,
    ).save_pretrained(folder)
    (folder / "README.md").write_text("---\nlicense: openrail\n---\n")
    return folder
