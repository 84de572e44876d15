// Runs in the page: the workloads of examples/benchmark that are shaped like games. Each gets the render
// groups and the culling by hand that a careful PixiJS user would add.
const many = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const centred = (texture, x = 0, y = 0) => new PIXI.Sprite({ texture, anchor: 0.5, x, y });
const somewhere = (random, screens = 1) => ({ x: random() * width * screens, y: random() * height * screens });
const steadyTicker = { deltaTime: 1 };
const lifetime = 50;

class Walker {
  constructor(random, screens) {
    this.right = width * screens;
    this.bottom = height * screens;
    this.x = random() * this.right;
    this.y = random() * this.bottom;
    this.vx = random() * 4 - 2;
    this.vy = random() * 4 - 2;
  }

  lead(node) {
    this.x += this.vx;
    this.y += this.vy;
    if (this.x < 0 || this.x > this.right) this.vx = -this.vx;
    if (this.y < 0 || this.y > this.bottom) this.vy = -this.vy;
    node.position.set(this.x, this.y);
  }

  // Whether it is near the screen, when the world has been moved to show another part.
  inView(world) {
    const x = this.x + world.x, y = this.y + world.y;
    return x > -20 && x < width + 20 && y > -20 && y < height + 20;
  }
}

const sortedWorld = (stage) => stage.addChild(new PIXI.Container({ isRenderGroup: true, sortableChildren: true }));
const pan = (world, screens, t) => world.position.set((1 - screens) * t, (1 - screens) * t / 2);

function playing(textures, i) {
  const sprite = new PIXI.AnimatedSprite({ textures, autoUpdate: false, animationSpeed: 1000 / 60 / (60 + i % 40) });
  sprite.gotoAndPlay(i % textures.length);
  return sprite;
}

function army(screens, { n, stage, random }) {
  const textures = paint(8, 8, 8), world = sortedWorld(stage);
  const soldiers = many(n, () => {
    const torso = centred(textures[1], 0, -4), weapon = centred(textures[5], 4, -4), health = centred(textures[7], 0, -12);
    const node = world.addChild(new PIXI.Container({ children: [centred(textures[0]), torso, weapon, centred(textures[6], 0, -12), health] }));
    return { walker: new Walker(random, screens), node, torso, weapon, health };
  });
  return (t) => {
    pan(world, screens, t);
    for (let i = 0; i < n; i++) {
      const { walker, node, torso, weapon, health } = soldiers[i], beat = i + t;
      walker.lead(node);
      node.zIndex = walker.y;
      if (screens > 1) node.visible = walker.inView(world);
      if (beat % 6 === 0) {
        torso.texture = textures[1 + beat / 6 % 4];
        weapon.rotation = 0.1 * t;
      }
      if (beat % 50 === 0) health.scale.x = random();
    }
  };
}

const games = {
  army: (setting) => army(1, setting),
  bigmap: (setting) => army(10, setting),

  animated({ n, stage, random }) {
    const textures = paint(8, 8, 8), sprites = many(n, (i) => stage.addChild(playing(textures, i)));
    for (const sprite of sprites) sprite.position = somewhere(random);
    return () => { for (const sprite of sprites) sprite.update(steadyTicker); };
  },

  list({ n, stage }) {
    const [panel, icon] = paint(2, 32, 8), style = new PIXI.TextStyle({ fontFamily: 'sans-serif', fontSize: 16, fill: 0xffffff });
    const row = (i) => new PIXI.Container({
      x: 100, y: 40 * i,
      children: [
        new PIXI.NineSliceSprite({ texture: panel, width: 400, height: 36 }),
        centred(icon, 20, 18),
        new PIXI.BitmapText({ text: `Sword of the north ${i}`, style, x: 44, y: 8 }),
      ],
    });
    const rows = new PIXI.Container({ children: many(n, row) }), opening = new PIXI.Graphics().rect(100, 100, 400, 500).fill(0xffffff);
    stage.addChild(new PIXI.Container({ children: [rows, opening] })).mask = opening;
    return (t) => { rows.y = 100 - 7 * t; };
  },

  sheets({ n, stage, random }) {
    const corners = paint(40, 1024, 8).map((sheet) => new PIXI.Texture({ source: sheet.source, frame: new PIXI.Rectangle(0, 0, 8, 8) }));
    const movers = many(n, () => ({ walker: new Walker(random, 1), sprite: stage.addChild(centred(corners[Math.floor(random() * 40)])) }));
    return () => { for (const { walker, sprite } of movers) walker.lead(sprite); };
  },

  skins({ n, stage, random }) {
    const textures = paint(8, 16, 8);
    const plane = (i) => new PIXI.MeshPlane({ texture: textures[i % 8], verticesX: 5, verticesY: 5, ...somewhere(random) });
    const buffers = many(n, (i) => stage.addChild(plane(i)).geometry.getBuffer('aPosition'));
    return (t) => {
      for (let i = 0; i < n; i++) {
        const lean = Math.sin(0.1 * (t + i)), { data } = buffers[i];
        for (let row = 0, at = 0; row < 5; row++) {
          for (let column = 0; column < 5; column++) {
            data[at++] = 4 * column + lean * row;
            data[at++] = 4 * row;
          }
        }
        buffers[i].update();
      }
    };
  },

  flyover({ n, stage, random }) {
    const textures = paint(8, 8, 8), world = stage.addChild(new PIXI.Container({ isRenderGroup: true, x: width / 2, y: height / 2 }));
    for (let i = 0; i < n; i++) world.addChild(centred(textures[i % 8])).position = somewhere(random, 10);
    return (t) => {
      world.scale = 10 ** ((Math.sin(t / 10) - 1) / 2);
      world.pivot.set((5 + 3 * Math.sin(t / 17)) * width, 5 * height);
    };
  },

  crowd({ n, stage, random }) {
    const screens = 5, textures = paint(8, 8, 8), world = sortedWorld(stage);
    const people = many(n, (i) => ({ walker: new Walker(random, screens), sprite: world.addChild(playing(textures, i)) }));
    return (t) => {
      pan(world, screens, t);
      for (const { walker, sprite } of people) {
        walker.lead(sprite);
        sprite.zIndex = walker.y;
        sprite.visible = walker.inView(world);
        sprite.update(steadyTicker);
      }
    };
  },

  parallax({ n, stage, random }) {
    const textures = paint(8, 8, 8), strips = many(5, () => stage.addChild(new PIXI.Container({ isRenderGroup: true })));
    const sprites = many(n, (i) => strips[Math.floor(5 * i / n)].addChild(centred(textures[i % 8], random() * 20 * width, random() * height)));
    return (t) => {
      strips.forEach((strip, i) => { strip.x = -(i + 1) * t; });
      for (let i = 0; i < n; i += 50) sprites[i].rotation = Math.sin(0.1 * (t + i));
    };
  },

  ropes({ n, stage, random }) {
    const textures = paint(8, 8, 8), heights = many(64, (i) => 6 * Math.sin(i * Math.PI / 32));
    const lines = many(n, (i) => {
      const points = many(16, (p) => new PIXI.Point(4 * p, 0));
      stage.addChild(new PIXI.MeshRope({ texture: textures[i % 8], points, ...somewhere(random) }));
      return points;
    });
    return (t) => {
      for (let i = 0; i < n; i++)
        for (let p = 0; p < 16; p++) lines[i][p].y = heights[(i + t + 3 * p) % 64];
    };
  },

  charts({ n, stage, random }) {
    const history = many(4096, (i) => 30 + 20 * Math.sin(i / 20) + random() * 12 - 6);
    const charts = many(n, (i) => stage.addChild(new PIXI.Graphics({ x: i % 4 * 320, y: (i >> 2) % 10 * 72 })));
    return (t) => charts.forEach((chart, i) => {
      const first = 97 * i + t;
      chart.clear().moveTo(0, history[first % 4096]);
      for (let x = 1; x < 300; x++) chart.lineTo(x, history[(first + x) % 4096]);
      chart.stroke({ color: 0x40e060, width: 2 });
    });
  },

  bullets({ n, stage, random }) {
    const textures = paint(8, 8, 8);
    const fire = (bullet) => {
      const angle = random() * 2 * Math.PI, { flight, sprite } = bullet;
      flight.x = width / 2;
      flight.y = height / 2;
      flight.vx = 7 * Math.cos(angle);
      flight.vy = 7 * Math.sin(angle);
      stage.addChild(sprite).rotation = angle;
      return bullet;
    };
    const bullets = many(n, (i) => fire({ flight: new Walker(() => 0.25, 1), sprite: centred(textures[i % 8]) }));
    return (t) => {
      for (let i = t % lifetime; i < n; i += lifetime) {
        stage.removeChild(bullets[i].sprite);
        fire(bullets[i]);
      }
      for (const { flight, sprite } of bullets) flight.lead(sprite);
    };
  },

  damage({ n, size, stage, random }) {
    installDigits(size);
    const style = new PIXI.TextStyle({ fontFamily: 'digits', fontSize: size, fill: 0xffffff });
    const hit = (t, i) => stage.addChild(new PIXI.BitmapText({ text: score(t, i), style, ...somewhere(random) }));
    const numbers = many(n, (i) => hit(0, i));
    return (t) => {
      for (let i = t % lifetime; i < n; i += lifetime) {
        numbers[i].destroy();
        numbers[i] = hit(t, i);
      }
      numbers.forEach((number, i) => {
        number.y--;
        number.alpha = 1 - (t + lifetime - i % lifetime) % lifetime / lifetime;
      });
    };
  },
};
