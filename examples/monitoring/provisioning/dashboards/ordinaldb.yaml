apiVersion: 1
providers:
  - name: ordinaldb
    type: file
    options:
      path: $DASHBOARDS
