"""Writes the test images, and in expected.txt what Pillow and tifffile read from each.

Run it in this folder, with numpy, pillow, tifffile and imagecodecs.
"""

import imagecodecs
import numpy as np
import tifffile
from PIL import Image

random = np.random.default_rng(1)
SHAPE = (2, 18)  # wider than a tile
expected = open("expected.txt", "w")


def samples(bands, dtype="u1", top=256):
    return random.integers(0, top, SHAPE + (bands,)).astype(dtype)


def expect(name, columns, values):
    print(name, columns, *(f"{value:.7g}" for value in np.ravel(values)), file=expected)


def pillow(name, image, mode="RGB", **options):
    image.save(name, **options)
    shown = Image.open(name)
    frames = []
    for frame in range(getattr(shown, "n_frames", 1)):
        shown.seek(frame)
        frames.append(np.array(shown.convert(mode)))
    expect(name, "grey" if mode == "L" else "red,green,blue", frames)


def tiff(name, columns, stored, meant, **options):
    planar = options.get("planarconfig") == "separate"
    tifffile.imwrite(name, np.moveaxis(stored, 2, 0) if planar else stored.squeeze(), **options)
    expect(name, columns, meant)


rgb, rgba = Image.fromarray(samples(3)), Image.fromarray(samples(4))
cmyk = Image.frombytes("CMYK", rgb.size, samples(4).tobytes())
profile = imagecodecs.cms_profile("adobergb")
turned = Image.Exif()
turned[274] = 6
pillow("cmyk.jpg", cmyk)
pillow("cmyk.tif", cmyk)
pillow("profile.jpg", rgb, icc_profile=profile)
pillow("profile.tif", rgb, icc_profile=profile, compression="jpeg")
pillow("turned.jpg", rgb, exif=turned)
pillow("ycbcr.tif", rgb.convert("YCbCr"), compression="tiff_lzw")
pillow("alpha.png", rgba)
pillow("alpha.tif", rgba)
pillow("grey-alpha.png", rgba.convert("LA"), "L")
pillow("palette.png", rgb.quantize(4), bits=2, transparency=1)
pillow("palette.tif", rgb.quantize(20))
pillow("grey.gif", rgb.convert("L"), "L")
pillow("fax.tif", rgb.convert("1"), "L", compression="group4")
patched = [rgb.copy() for frame in range(3)]
for frame, image in enumerate(patched):
    image.paste((250, 0, 7), (4 * frame, 1, 4 * frame + 3, 2))
for disposal in 1, 2, 3:
    pillow(f"animated{disposal}.gif", patched[0], save_all=True, append_images=patched[1:], disposal=disposal)
patched[0].save("animated.png", save_all=True, append_images=patched[1:])
Image.new("1", (4000, 3000), 1).save("blank.tif", compression="group4", strip_size=1 << 24)

open("ycck.jpg", "wb").write(imagecodecs.jpeg8_encode(samples(4), colorspace="cmyk", outcolorspace="ycck", subsampling="444"))
expect("ycck.jpg", "red,green,blue", Image.open("ycck.jpg").convert("RGB"))
dim = samples(3, "u2", 200)
open("dim16.png", "wb").write(imagecodecs.png_encode(dim))
expect("dim16.png", "red,green,blue", dim / 257)

for bits, dtype in (2, "u1"), (4, "u1"), (12, "u2"), (32, "u4"):
    grey = samples(1, dtype, 2**bits)
    tiff(f"grey{bits}.tif", "grey", grey, grey * (255 / (2**bits - 1)), bitspersample=bits, tile=(16, 16))
grey = samples(1, "u2", 2**16)
tiff("predictor.tif", "grey", grey, grey / 257, compression="lzw", predictor=True, byteorder=">")
grey = samples(1)
tiff("big.tif", "grey", grey, grey, bigtiff=True)
tiff("white-is-zero.tif", "grey", grey, 255 - grey, photometric="miniswhite")
for dtype in "i1", "i2", "i8", "f2", "f8":
    signed = (samples(1, "i2") - 128).astype(dtype)
    tiff(f"{dtype}.tif", "grey", signed, signed)
floats = samples(3, "f4") * 1.5 - 20
tiff("floats.tif", "red,green,blue", floats, floats, photometric="rgb", compression="zlib", predictor=True)
heights = np.where(grey < 60, -9999, grey.astype("f4"))
tiff("gaps.tif", "grey", heights, np.where(grey < 60, np.nan, grey), extratags=[(42113, "s", 0, "-9999")])
six, four = samples(6, "u2", 2**16), samples(4)
names = ",".join(f"band{band}" for band in range(1, 7))
tiff("bands.tif", names, six, six / 257, photometric="minisblack", planarconfig="contig")
tiff("planes.tif", names, six, six / 257, photometric="minisblack", planarconfig="separate", tile=(16, 16), compression="zlib", predictor=True)
tiff("infrared.tif", "red,green,blue,band4", four, four, photometric="rgb", extrasamples=[0])
with tifffile.TiffWriter("preview.tif") as writer:
    writer.write(grey.squeeze())
    writer.write(grey.squeeze()[:, ::2], subfiletype=1)
expect("preview.tif", "grey", grey)

stack = np.arange(12, dtype="u1").reshape(3, 2, 2)
tifffile.imwrite("stack.tif", stack, photometric="minisblack")
tifffile.imwrite("unpaged.tif", stack, imagej=True, truncate=True)
