web: python -m engine dashboard --host 0.0.0.0 --port $PORT --no-browser
