r"""The forecast: first each bench's position, and then who breaks from it.

.. math:: p(y_m) = \sum_s p(s \mid \text{question}) \; p(y_m \mid s, \text{member})

A scenario :math:`s` says what share of each bench votes yea. It is shared by all the members, which is what makes
their votes move together.
"""
