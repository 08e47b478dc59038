apiVersion: 1
datasources:
  - name: ordinaldb
    uid: ordinaldb
    type: elasticsearch
    access: proxy
    url: http://127.0.0.1:9200
    jsonData:
      index: metrics
      timeField: "@timestamp"
