# What the information problems have in common. An entropy in bits is named H.

refresher: |
  - An outcome with probability $p$ has a **surprise** of $-\log_2 p$ bits. On a calculator, $\log_2 p = \ln p / \ln 2$.
  - **Entropy** is the mean surprise, $H(p) = -\sum_k p_k \log_2 p_k$, where $0 \log 0 = 0$.
  - The **KL divergence** is $D(p \,\|\, q) = \sum_k p_k \log (p_k / q_k)$.
  - **Information gain** is the entropy before a split, less the branches' entropies weighted by their sizes.
  - **Perplexity** is 2 to the power of the mean surprise in bits.

mistakes:
  nats:
    value: H * ln(2)
    feedback: You used the natural logarithm, which gives nats. Divide by $\ln 2$ to get bits.
    credit: 0.5
  base-10:
    value: H * log10(2)
    feedback: You used base 10. Bits need base 2, so divide by $\log_{10} 2$.
    credit: 0.5
  minus-dropped:
    value: -H
    feedback: The minus sign is missing. The logarithm of a probability is negative, and surprise is minus that.
