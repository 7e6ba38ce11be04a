"""A dataset in the formats of other trainers."""

# Each format's `Exporter`, as module:Class in this package. They are names, so that `--help` imports none.
FORMATS = {
    "paddleocr-det": "detection:PaddleDetection",
    "paddleocr-rec": "paddle:PaddleRecognition",
    "lmdb": "recognition:Lmdb",
    "doctr-det": "detection:DoctrDetection",
    "doctr-rec": "recognition:DoctrRecognition",
    "tesstrain": "recognition:Tesstrain",
    "coco": "detection:Coco",
    "coco-layout": "layout:CocoLayout",
    "yolo-layout": "layout:YoloLayout",
    "imagefolder": "hub:ImageFolder",
    "parquet": "hub:Parquet",
    "messages": "conversations:Messages",
    "sharegpt": "conversations:ShareGpt",
    "preferences": "conversations:Preferences",
}
