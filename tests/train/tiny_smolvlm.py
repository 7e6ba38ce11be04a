"""A model of SmolVLM's architecture and chat format with random weights, and a token for each byte."""

import tokenizers
import torch
import transformers

END = "<end_of_utterance>"
TEMPLATE = (
    "<|im_start|>{% for turn in messages %}{{ turn.role | capitalize }}: {% for part in turn.content %}"
    "{{ part.text if part.type == 'text' else '<image>' }}{% endfor %}" + END + "{{ '\\n' }}{% endfor %}"
    "{{ 'Assistant:' if add_generation_prompt }}"
)


def save(folder, context=2048):
    letters = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    bytewise = tokenizers.Tokenizer(tokenizers.models.BPE({c: n for n, c in enumerate(letters)}, []))
    bytewise.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = tokenizers.decoders.ByteLevel()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=bytewise, bos_token="<|im_start|>", eos_token=END, pad_token="<pad>"
    )
    tokenizer.add_tokens(["<global-img>"], special_tokens=True)
    side = {"longest_edge": 32}
    images = transformers.Idefics3ImageProcessorPil(size=side, max_image_size=side)
    processor = transformers.Idefics3Processor(images, tokenizer, image_seq_len=4, chat_template=TEMPLATE)
    ids = {name: getattr(tokenizer, name) for name in ("pad_token_id", "bos_token_id", "eos_token_id")}
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = {"vocab_size": len(tokenizer), "max_position_embeddings": context, "initializer_range": 0.2}
    config = transformers.Idefics3Config(
        vision_config={**shape, "image_size": 32, "patch_size": 8},
        text_config={"model_type": "llama", **shape, **ids, **text},
        scale_factor=2,
        image_token_id=tokenizer.convert_tokens_to_ids("<image>"),
        pad_token_id=tokenizer.pad_token_id,
    )
    torch.manual_seed(0)
    transformers.Idefics3ForConditionalGeneration(config).save_pretrained(folder)
    processor.save_pretrained(folder)
    return str(folder)
