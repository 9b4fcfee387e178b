"""Getting a game's news to those who wait for it. It knows neither HTTP nor gevent."""
