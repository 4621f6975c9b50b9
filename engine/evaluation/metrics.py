"""Scores of predicted votes."""

import numpy as np


def says_yea(p_yea: np.ndarray) -> np.ndarray:
    return p_yea >= 0.5


def accuracy(yea: np.ndarray, p_yea: np.ndarray) -> float:
    """As a percentage."""
    return float(100 * np.mean(says_yea(p_yea) == yea))


def log_losses(yea: np.ndarray, p_yea: np.ndarray) -> np.ndarray:
    return -np.log(np.clip(np.where(yea, p_yea, 1 - p_yea), 1e-7, 1))


def log_loss(yea: np.ndarray, p_yea: np.ndarray) -> float:
    return float(np.mean(log_losses(yea, p_yea)))
