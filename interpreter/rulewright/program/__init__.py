"""The checked program: what the checker makes and the evaluator runs. It knows no syntax."""
