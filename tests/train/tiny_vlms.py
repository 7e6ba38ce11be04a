"""Vision-language models of the published architectures, with random weights and a token for each byte.

The chat templates are short imitations, each with its family's habits.
"""

import json

import tokenizers
import torch
import transformers

from ocrgen.models.engines.chat import without_video

END = "<end_of_utterance>"
SHAPE = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
HEADS = {"num_key_value_heads": 2, "head_dim": 16}
QWEN_TOKENS = ["<|im_start|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
QWEN_IMAGE = "<|vision_start|><|image_pad|><|vision_end|>"


def template(opening, image, end, prompt, start=""):
    return (
        f"{start}{{% for turn in messages %}}{opening}{{% for part in turn.content %}}"
        f"{{{{ part.text if part.type == 'text' else '{image}' }}}}{{% endfor %}}"
        f"{end}{{{{ '\\n' }}}}{{% endfor %}}"
        f"{{% if add_generation_prompt %}}{prompt}{{% endif %}}"
    )


def chatml(image, past="", new=""):
    opening = "<|im_start|>{{ turn.role }}\n{% if turn.role == 'assistant' %}" + past + "{% endif %}"
    return template(opening, image, "<|im_end|>", "<|im_start|>assistant\n" + new)


def bytewise(end, special=(), start=None, **named):
    letters = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    model = tokenizers.Tokenizer(tokenizers.models.BPE({c: n for n, c in enumerate(letters)}, []))
    model.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    model.decoder = tokenizers.decoders.ByteLevel()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=model, bos_token=start, eos_token=end, pad_token="<pad>", extra_special_tokens=named
    )
    tokenizer.add_tokens(list(special), special_tokens=True)
    return tokenizer


def text_config(tokenizer, **more):
    ids = {name: getattr(tokenizer, name) for name in ("pad_token_id", "bos_token_id", "eos_token_id")}
    sizes = {"vocab_size": len(tokenizer), "max_position_embeddings": 2048, "initializer_range": 0.2}
    return {**SHAPE, **ids, **sizes, **more}


def ids(tokenizer, **tokens):
    return {name: tokenizer.convert_tokens_to_ids(token) for name, token in tokens.items()}


def smolvlm(video):
    tokenizer, side = bytewise(END, ["<global-img>"], "<|im_start|>"), {"longest_edge": 32}
    chat = template("{{ turn.role | capitalize }}: ", "<image>", END, "Assistant:", "<|im_start|>")
    images = transformers.Idefics3ImageProcessorPil(size=side, max_image_size=side)
    processor = transformers.Idefics3Processor(images, tokenizer, image_seq_len=4, chat_template=chat)
    return processor, transformers.Idefics3Config(
        vision_config={**SHAPE, "image_size": 32, "patch_size": 8},
        text_config=text_config(tokenizer, model_type="llama"),
        scale_factor=2,
        **ids(tokenizer, image_token_id="<image>", pad_token_id="<pad>"),
    )


def _qwen(processor_class, config_class, video, patch, chat, **vision):
    tokenizer = bytewise("<|im_end|>", QWEN_TOKENS)
    tokenizer.add_tokens(["<think>", "</think>"])
    size = {"shortest_edge": 4 * patch**2, "longest_edge": 64 * patch**2}
    images = transformers.Qwen2VLImageProcessorPil(size=size, patch_size=patch)
    processor = processor_class(images, tokenizer, video, chat_template=chat)
    rope = {"rope_type": "default", "rope_theta": 10000.0, "mrope_section": [2, 3, 3]}
    sizes = {"depth": 1, "hidden_size": 16, "intermediate_size": 16, "num_heads": 2, "out_hidden_size": 32}
    names = "vision_start_token_id", "vision_end_token_id", "image_token_id", "video_token_id"
    return processor, config_class(
        text_config=text_config(tokenizer, **HEADS, num_hidden_layers=2, rope_parameters=rope),
        vision_config={**sizes, **vision},
        **ids(tokenizer, **dict(zip(names, QWEN_TOKENS[1:], strict=True))),
    )


def qwen2_5_vl(video):
    classes = transformers.Qwen2_5_VLProcessor, transformers.Qwen2_5_VLConfig
    return _qwen(*classes, video, 14, chatml(QWEN_IMAGE), fullatt_block_indexes=[0])


def qwen3_vl(video):
    """The kind that always thinks."""
    classes = transformers.Qwen3VLProcessor, transformers.Qwen3VLConfig
    chat = chatml(QWEN_IMAGE, "<think>\n</think> ", "<think>\n")
    return _qwen(*classes, video, 16, chat, deepstack_visual_indexes=[0], num_position_embeddings=16)


def internvl(video):
    named = {"start_image_token": "<img>", "end_image_token": "</img>", "video_token": "<video>"}
    tokenizer = bytewise("<|im_end|>", ["<|im_start|>"], context_image_token="<IMG_CONTEXT>", **named)
    images = transformers.GotOcr2ImageProcessorPil(size={"height": 32, "width": 32}, max_patches=3)
    processor = transformers.InternVLProcessor(images, tokenizer, video, 4, chatml("<IMG_CONTEXT>\\n"))
    return processor, transformers.InternVLConfig(
        vision_config={**SHAPE, "image_size": 32, "patch_size": 8},
        text_config=text_config(tokenizer, model_type="qwen2", num_key_value_heads=2),
        image_seq_length=4,
        tie_word_embeddings=False,
        **ids(tokenizer, image_token_id="<IMG_CONTEXT>"),
    )


def gemma3(video):
    named = {
        "boi_token": "<start_of_image>",
        "eoi_token": "<end_of_image>",
        "image_token": "<image_soft_token>",
    }
    tokenizer = bytewise("<end_of_turn>", ["<start_of_turn>"], "<bos>", **named)
    opening = "<start_of_turn>{{ 'model' if turn.role == 'assistant' else turn.role }}\n"
    chat = template(opening, "<start_of_image>", "<end_of_turn>", "<start_of_turn>model\n", "<bos>")
    images = transformers.Gemma3ImageProcessorPil(size={"height": 32, "width": 32})
    return transformers.Gemma3Processor(images, tokenizer, chat, 4), transformers.Gemma3Config(
        vision_config={
            **SHAPE,
            "hidden_size": 16,
            "image_size": 32,
            "patch_size": 8,
            "vision_use_head": False,
        },
        text_config=text_config(tokenizer, **HEADS),
        mm_tokens_per_image=4,
        **ids(tokenizer, **{f"{name}_index": token for name, token in named.items()}),
    )


def gemma4(video):
    """It hears too, shares keys between layers, and starts a new turn with empty thoughts."""
    named = {"boi_token": "<|image>", "eoi_token": "<image|>", "image_token": "<|image|>"}
    named |= {"boa_token": "<|audio>", "eoa_token": "<audio|>", "audio_token": "<|audio|>"}
    tokenizer = bytewise("<turn|>", ["<|turn>", "<|channel>", "<channel|>", "<|video|>"], "<bos>", **named)
    opening = "<|turn>{{ 'model' if turn.role == 'assistant' else turn.role }}\n"
    prompt = "<|turn>model\n{% if enable_thinking is false %}<|channel>thought\n<channel|>{% endif %}"
    processor = transformers.Gemma4Processor(
        transformers.Gemma4AudioFeatureExtractor(),
        transformers.Gemma4ImageProcessorPil(patch_size=4, max_soft_tokens=70),
        tokenizer,
        video,
        template(opening, "<|image|>", "<turn|>", prompt, "<bos>"),
    )
    layers = {"num_hidden_layers": 3, "num_kv_shared_layers": 1, "layer_types": ["full_attention"] * 3}
    inputs = {"vocab_size_per_layer_input": len(tokenizer), "hidden_size_per_layer_input": 4}
    return processor, transformers.Gemma4Config(
        text_config=text_config(tokenizer, **HEADS, **layers, **inputs, global_head_dim=16),
        vision_config={**SHAPE, **HEADS, "patch_size": 4, "position_embedding_size": 256},
        audio_config={
            "hidden_size": 16,
            "num_hidden_layers": 1,
            "num_attention_heads": 2,
            "output_proj_dims": 8,
        },
        **ids(tokenizer, image_token_id="<|image|>", video_token_id="<|video|>", audio_token_id="<|audio|>"),
    )


FAMILIES = {build.__name__: build for build in (smolvlm, qwen2_5_vl, qwen3_vl, internvl, gemma3, gemma4)}
_VIDEO = {"qwen2_5_vl": "Qwen2VL", "qwen3_vl": "Qwen3VL", "internvl": "InternVL", "gemma4": "Gemma4"}


def save(folder, family="smolvlm"):
    with without_video() as video:
        processor, config = FAMILIES[family](video)
    torch.manual_seed(0)
    model = transformers.AutoModelForImageTextToText.from_config(config)
    model.get_decoder().norm.weight.data += (
        1  # the output head stays frozen, and must allow a confident answer
    )
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    if family in _VIDEO:  # as published, it names a class that needs torchvision
        path = folder / "processor_config.json"
        video = {"video_processor": {"video_processor_type": f"{_VIDEO[family]}VideoProcessor"}}
        path.write_text(json.dumps(json.loads(path.read_text()) | video))
    return str(folder)
