<?xml version="1.0" encoding="UTF-8"?>
<document lang="en-GB" paper="A4">
  <title>The Bell Curve in Three Steps</title>
  <author>The kitty project<affiliation>An example of a paper with formulas</affiliation></author>
  <macros>
    \newcommand{\dd}{\mathop{}\!\mathrm{d}}
    \newcommand{\abs}[1]{\left\lvert #1 \right\rvert}
    \newcommand{\vect}[1]{\boldsymbol{#1}}
    \DeclareMathOperator{\E}{E}
    \DeclareMathOperator{\Var}{Var}
  </macros>
  <abstract>
    <p>We evaluate the integral of <math>e^{-x^2}</math> over the line, carry the result into <math>n</math> dimensions, and
      use it to find the constant <math>\sqrt{2\pi}</math> in Stirling’s estimate of <math>n!</math>. Nothing here is new.</p>
  </abstract>

  <section id="line">
    <title>The integral on <math>\R</math></title>
    <p>The function <math>e^{-x^2}</math> has no elementary antiderivative, and yet the area under it is known exactly:
      <math display="block" id="gauss">I = \int_{-\infty}^{\infty} e^{-x^2} \dd x = \sqrt{\pi}.</math>
      The trick is to square it, and to read the square as an integral over the plane. In polar coordinates, where
      <math>x = r\cos\theta</math> and <math>y = r\sin\theta</math>, the Jacobian is
      <math display="block"><![CDATA[
        \frac{\partial(x,y)}{\partial(r,\theta)}
        = \begin{vmatrix} \cos\theta & -r\sin\theta \\ \sin\theta & r\cos\theta \end{vmatrix} = r,
      ]]></math>
      which is just the factor that was missing:
      <math display="block"><![CDATA[\begin{align}
        I^2 &= \iint_{\R^2} e^{-(x^2+y^2)} \dd x \dd y \label{plane} \\
            &= \int_0^{2\pi} \!\! \int_0^\infty e^{-r^2} r \dd r \dd\theta \notag \\
            &= 2\pi \left[ -\tfrac12 e^{-r^2} \right]_0^\infty = \pi. \label{polar}
      \end{align}]]></math>
      The integrand in <ref to="plane"/> is positive, so the order of integration does not matter, and
      <ref to="gauss"/> follows from <ref to="polar"/>.</p>
    <p>A change of scale gives the density of the normal distribution with mean <math>\mu</math> and variance
      <math>\sigma^2</math>. It is written here in MathML, and set by the same rules.
      <math display="block" id="density" xmlns="http://www.w3.org/1998/Math/MathML">
        <mi>f</mi><mo>(</mo><mi>x</mi><mo>)</mo><mo>=</mo>
        <mfrac><mn>1</mn><mrow><mi>σ</mi><msqrt><mn>2</mn><mi>π</mi></msqrt></mrow></mfrac>
        <mi>exp</mi>
        <mrow><mo>(</mo><mo>-</mo>
          <mfrac>
            <msup><mrow><mo>(</mo><mi>x</mi><mo>-</mo><mi>μ</mi><mo>)</mo></mrow><mn>2</mn></msup>
            <mrow><mn>2</mn><msup><mi>σ</mi><mn>2</mn></msup></mrow>
          </mfrac>
        <mo>)</mo></mrow><mo>.</mo>
      </math>
      Integration by parts then yields every central moment of a variable <math>X</math> with the density <ref to="density"/>:
      <math display="block" id="moments"><![CDATA[
        \E\bigl[(X-\mu)^k\bigr] = \begin{cases}
          0 & \text{if $k$ is odd,} \\
          1 \cdot 3 \cdots (k-1)\,\sigma^k & \text{if $k$ is even.}
        \end{cases}
      ]]></math>
      In particular <math>\Var X = \sigma^2</math>, as the name promised.</p>
  </section>

  <section id="space">
    <title>More dimensions</title>
    <p>Let <math>A</math> be symmetric and positive definite. It has an orthonormal basis of eigenvectors, so that
      <math display="block"><![CDATA[
        Q^{\mathsf T}\! A Q = \begin{pmatrix}
          \lambda_1 & 0 & \cdots & 0 \\ 0 & \lambda_2 & \cdots & 0 \\ \vdots & \vdots & \ddots & \vdots \\ 0 & 0 & \cdots & \lambda_n
        \end{pmatrix}, \qquad \abs{\det Q} = 1.
      ]]></math>
      With <math>\vect x = Q \vect y</math> the integral falls apart into <math>n</math> copies of the first:
      <math display="block" id="many">
        \int_{\R^n} e^{-\frac12 \vect x^{\mathsf T}\! A \vect x} \dd \vect x
        = \prod_{i=1}^n \int_{-\infty}^\infty e^{-\frac12 \lambda_i y_i^2} \dd y_i
        \overset{\eqref{gauss}}{=} \sqrt{\frac{(2\pi)^n}{\det A}}.
      </math></p>
  </section>

  <section id="stirling">
    <title>Stirling’s formula</title>
    <p>Put <math>t = n + s\sqrt{n}</math> in Euler’s integral for the factorial, and expand the logarithm about its
      greatest value:
      <math display="block"><![CDATA[\begin{align*}
        n! = \int_0^\infty t^n e^{-t} \dd t
          &= n^n e^{-n} \sqrt{n} \int_{-\sqrt n}^\infty
             \exp\biggl( \underbrace{n \ln\Bigl(1 + \frac{s}{\sqrt n}\Bigr) - s\sqrt{n}}_{\to\, -s^2/2} \biggr) \dd s \\
          &\sim \sqrt{2\pi n} \left( \frac{n}{e} \right)^{n} \quad \text{as } n \to \infty. \tag{$\ast$} \label{estimate}
      \end{align*}]]></math>
      The estimate <ref to="estimate"/> is good even for small <math>n</math>, as <ref to="errors"/> shows. Applied three
      times, it tells how often <math>2n</math> tosses of a coin give exactly <math>n</math> heads:
      <math display="block" id="coins">\binom{2n}{n} 2^{-2n} = \frac{(2n)!}{(n!)^2\, 4^n} \sim \frac{1}{\sqrt{\pi n}}.</math></p>
    <table id="errors" align="right right decimal decimal">
      <caption>The relative error is close to <math>1/(12n)</math>.</caption>
      <thead><tr><th><math>n</math></th><th><math>n!</math></th><th><math>\sqrt{2\pi n}\,(n/e)^n</math></th><th>Error, %</th></tr></thead>
      <tbody>
        <tr><td>1</td><td>1</td><td>0.92</td><td>7.79</td></tr>
        <tr><td>2</td><td>2</td><td>1.92</td><td>4.05</td></tr>
        <tr><td>5</td><td>120</td><td>118.02</td><td>1.65</td></tr>
        <tr><td>10</td><td>3,628,800</td><td>3,598,695.62</td><td>0.83</td></tr>
      </tbody>
    </table>
  </section>
</document>
