"""The screens. Each imports widgets and the model, never the app or another screen."""
