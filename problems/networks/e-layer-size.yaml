title: Sizing a convolutional layer
summary: Output shape and parameter count
tags: [networks, convolution]

given:
  n: choice([28, 32, 56, 64, 96, 128, 224])
  channels: choice([3, 8, 16, 32])
  filters: choice([12, 24, 48, 64, 96])
  k: choice([3, 5, 7])
  stride: randint(1, 3)
  padding: randint(0, (k - 1) // 2)

statement: |
  A layer takes an input of ${{ n }} \times {{ n }}$ pixels with {{ channels }} channels. It has {{ filters }} filters of size
  ${{ k }} \times {{ k }}$, each with a bias. The stride is {{ stride }}, and there is
  {% if padding %}a padding of {{ padding }} on every side{% else %}no padding{% endif %}.
forecast: If the image were twice as wide, would the layer need more parameters?
refresher: |
  With input size $n$, kernel size $k$, padding $p$ and stride $s$, a convolution's **output size** is
  $\lfloor (n + 2p - k) / s \rfloor + 1$. Each filter spans all the input's channels.

steps:
  side:
    value: (n + 2 * padding - k) // stride + 1
    ask: The width of the output
    why: >-
      Count the strides that fit in the padded image, then add 1 for the starting position.
      {% if (n + 2 * padding - k) % stride %}The last stride doesn't fit, so round down.{% endif %}
    working: $\left\lfloor \dfrac{{{ n }} + 2 \cdot {{ padding }} - {{ k }}}{{{ stride }}} \right\rfloor + 1 = {{ side }}$
    mistakes:
      start-not-counted:
        value: side - 1
        feedback: You are one short. Count the filter's starting position as well as its strides.
      padded-on-one-side:
        value: (n + padding - k) // stride + 1
        when: (n + padding - k) // stride + 1 != side
        feedback: The padding goes on both sides, so add it twice.
      rounded-up:
        value: side + 1
        when: (n + 2 * padding - k) % stride != 0
        feedback: The filter can't hang over the edge. Round the division down.
  output:
    value: '[side, side, filters]'
    ask: The output's shape, as (height, width, channels)
    why: Each filter sums over all the input's channels, and makes one channel of the output.
    working: ${{ side }} \times {{ side }} \times {{ filters }}$
    mistakes:
      input-channels:
        value: '[side, side, channels]'
        feedback: The output has a channel for each filter, whatever the input had.
  parameters:
    value: (k * k * channels + 1) * filters
    ask: The number of parameters
    points: 2
    why: A filter has a weight for each pixel and channel that it covers, and one bias. The image's size plays no part.
    working: $({{ k }} \cdot {{ k }} \cdot {{ channels }} + 1) \cdot {{ filters }} = {{ parameters }}$
    mistakes:
      biases-left-out:
        value: parameters - filters
        feedback: These are the weights alone. Add a bias for each filter.
        credit: 0.5
      channels-left-out:
        value: (k * k + 1) * filters
        feedback: A filter is as deep as its input. Multiply its area by the {{ channels }} channels.
      bias-per-channel:
        value: (k * k + 1) * channels * filters
        feedback: A filter has one bias in all, not one for each input channel.

verify:
  - claim: (side - 1) * stride + k <= n + 2 * padding < side * stride + k
    says: The last window ends at pixel {{ (side - 1) * stride + k }} of {{ n + 2 * padding }}, and one more stride would not fit.

examples:
  - given: {n: 227, channels: 3, filters: 96, k: 11, stride: 4, padding: 0}
    expect: {output: [55, 55, 96], parameters: 34944}

cards:
  - id: same
    front: At stride 1, what padding keeps an image's size under a kernel of odd size $k$?
    back: $(k - 1) / 2$ on every side, so 1 for a $3 \times 3$ kernel.
