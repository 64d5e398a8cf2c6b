"""Tiny corpora and encoders for the tests of training."""

import json


def tagged(n):
    return (
        f"Nghị định về việc số {n}\n"
        f'Căn_cứ <L rel="CC"> Luật Giá ngày {n % 28 + 1} tháng 6 năm 2012 </L> ;\n'
        f'1 . Hồ_sơ & phí theo <TT rel="DaC"> Thông_tư số {n}/2010/TT-BTC </TT> của Bộ .\n'
        f'2 . Bãi_bỏ <NĐ rel="HHL"> Nghị_định số {n}/2005/NĐ-CP </NĐ> về phí .\n'
    )


def label_studio(path, texts):
    def task(text, spans):
        results = [{"value": {"start": start, "end": end, "labels": [label]}} for start, end, label in spans]
        return {"data": {"text": text}, "annotations": [{"result": results}]}

    path.write_text(json.dumps([task(*pair) for pair in texts]))
    return path


def tiny_encoder(folder, kind, text=None, layers=1):
    import transformers

    words = sorted(set((text or tagged(10)).replace("/", " ").split()))
    folder.mkdir()
    sizes = {
        "vocab_size": len(words) + 10,
        "hidden_size": 16,
        "num_hidden_layers": layers,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    if kind == "phobert":
        (folder / "vocab.txt").write_text("".join(f"{word} 1\n" for word in words), encoding="utf-8")
        (folder / "bpe.codes").write_text("a b 1\n")
        tokenizer = transformers.PhobertTokenizer(str(folder / "vocab.txt"), str(folder / "bpe.codes"))
        model = transformers.RobertaModel(transformers.RobertaConfig(max_position_embeddings=258, **sizes))
    else:
        vocabulary = {word: i for i, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
        tokenizer = transformers.BertTokenizer(vocab=vocabulary, do_lower_case=False)
        model = transformers.BertModel(transformers.BertConfig(**sizes))
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return str(folder)
