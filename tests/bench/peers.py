"""Times public tools on Gatehouse's heavy steps, and prints one JSON object. Times are in milliseconds.

    peers.py join KEY SCORES...          read the files and join them on `path`
    peers.py bootstrap KEY SCORES N      N speaker replicates of one system's minimum cost
    peers.py swaps TABLE N               N trials in which speakers swap the first detector's ranks with each other's
    peers.py paired N TABLES...          N bootstrap replicates and N trials of each model's gain over the first
    peers.py slices TABLE                errors in every slice of up to three fields, and under 199 shuffles
    peers.py kmeans VECTORS.npy K        cluster the normalised rows
    peers.py embed ITEMS.jsonl           TF-IDF of character n-grams, and an SVD to 256
    peers.py map VECTORS.npy             UMAP by cosine

Imports, compilation and a first run are left out, in the peers' favour.
"""
import itertools
import json
import statistics
import sys
import time

import numpy as np


def median_ms(work, runs=5):
    work()
    spans = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        spans.append(1000 * (time.perf_counter() - began))
    return statistics.median(spans)


def joined(key, score_files):
    import polars as pl

    table = pl.scan_csv(key, infer_schema=False)
    for number, file in enumerate(score_files):
        scores = pl.scan_csv(file, schema={"path": pl.String, "logit": pl.Float64})
        table = table.join(scores.rename({"logit": f"score{number}"}), on="path", how="left")
    return table.collect()


def join(key, *score_files):
    return {"polars": median_ms(lambda: joined(key, score_files))}


def bootstrap(key, score_file, replicates):
    import numba

    table = joined(key, [score_file])
    scores = table["score0"].to_numpy()
    positive = (table["label"] == "spoof").to_numpy()
    speaker = np.unique(table["speaker"].to_numpy().astype(str), return_inverse=True)[1]
    speakers, replicates = speaker.max() + 1, int(replicates)

    @numba.njit(parallel=True)
    def least_costs(is_positive, group, starts_a_score, weights, positives_by_group, negatives_by_group):
        costs = np.empty(len(weights))
        for replicate in numba.prange(len(weights)):
            weight = weights[replicate]
            alarms, misses, least = (weight * negatives_by_group).sum(), 0, 1.0
            alarm_cost, miss_cost = 1.9 / alarms, 1.0 / (weight * positives_by_group).sum()
            for row in range(len(group)):
                if starts_a_score[row]:
                    least = min(least, alarm_cost * alarms + miss_cost * misses)
                misses += weight[group[row]] * is_positive[row]
                alarms -= weight[group[row]] * (1 - is_positive[row])
            costs[replicate] = least
        return costs

    def resample():
        order = np.argsort(scores)
        draws = np.random.default_rng(0).integers(0, speakers, (replicates, speakers))
        cells = (draws + speakers * np.arange(replicates)[:, None]).ravel()
        weights = np.bincount(cells, minlength=replicates * speakers).reshape(replicates, speakers)
        return least_costs(positive[order].astype(np.int64), speaker[order], np.r_[True, np.diff(scores[order]) > 0],
                           weights, np.bincount(speaker[positive], minlength=speakers),
                           np.bincount(speaker[~positive], minlength=speakers))

    return {"numba": median_ms(resample), "mean_cost": float(resample().mean())}


def swaps(file, trials):
    import numba
    import polars as pl

    table = pl.read_csv(file)
    scores = table.drop("id", "label", "speaker")
    positive = np.tile((table["label"] == "spoof").to_numpy().astype(np.int64), 2)
    speaker = np.tile(np.unique(table["speaker"].to_numpy().astype(str), return_inverse=True)[1], 2)
    is_rivals = np.repeat([0, 1], len(table))

    @numba.njit(parallel=True)
    def gains_of(is_positive, group, side, starts_a_rank, coins):
        positives = is_positive.sum() // 2
        negatives = len(group) // 2 - positives
        alarm_cost, miss_cost = 1.9 / negatives, 1.0 / positives
        gains = np.empty(len(coins))
        for trial in numba.prange(len(coins)):
            coin = coins[trial]
            misses, alarms, rival_misses, rival_alarms, least, rival_least = 0, negatives, 0, negatives, 1.0, 1.0
            for at in range(len(group)):
                if starts_a_rank[at]:
                    least = min(least, alarm_cost * alarms + miss_cost * misses)
                    rival_least = min(rival_least, alarm_cost * rival_alarms + miss_cost * rival_misses)
                rivals = side[at] ^ coin[group[at]]
                misses += is_positive[at] & (1 - rivals)
                alarms -= (1 - is_positive[at]) & (1 - rivals)
                rival_misses += is_positive[at] & rivals
                rival_alarms -= (1 - is_positive[at]) & rivals
            gains[trial] = least - rival_least
        return gains

    def exchange():
        current, *rivals = scores.select(pl.all().rank()).to_numpy().T
        coins = np.random.default_rng(0).integers(0, 2, (int(trials), speaker.max() + 1))
        coins[0] = 0
        figures = []
        for rival in rivals:
            ranks = np.r_[current, rival]
            order = np.argsort(ranks)
            gains = gains_of(positive[order], speaker[order], is_rivals[order], np.r_[True, np.diff(ranks[order]) > 0],
                             coins)
            figures.append(gains / np.sqrt(np.mean(gains**2)))
        largest = np.max(figures, axis=0)
        return float(np.mean(largest >= figures[0][0]))

    return {"numba": median_ms(exchange, 3), "first_luck": exchange()}


def paired(trials, *tables):
    import polars as pl

    def compare():
        scans = [pl.scan_csv(table).select("id", pl.col("correct").alias(table)) for table in tables]
        joint = scans[0]
        for scan in scans[1:]:
            joint = joint.join(scan, on="id", how="left")
        current, *rivals = joint.collect().drop("id").to_numpy().astype(np.float32).T
        differences = np.array(rivals) - current
        items, generator = len(current), np.random.default_rng(0)
        coins = np.unpackbits(generator.integers(0, 256, (int(trials), -(-items // 8)), dtype=np.uint8), axis=1)
        weights = np.empty((200, items), np.float32)
        for first in range(0, int(trials), len(weights)):
            differences @ coins[first:first + len(weights), :items].astype(np.float32).T
            for row in weights:
                row[:] = np.bincount(generator.integers(0, items, items), minlength=items)
            differences @ weights.T

    return {"polars and NumPy": median_ms(compare, 3)}


def slices(file):
    import polars as pl

    def count():
        table = pl.read_csv(file)
        errors, generator = np.flatnonzero(table["error"].to_numpy()), np.random.default_rng(0)
        shuffled = np.array([errors] + [generator.choice(len(table), len(errors), replace=False) for _ in range(199)])
        codes = table.drop("error").select(pl.all().rank("dense") - 1).to_numpy().T.astype(np.int64)
        for chosen in itertools.chain.from_iterable(itertools.combinations(codes, size) for size in (1, 2, 3)):
            cells = np.zeros(len(table), np.int64)
            for field in chosen:
                cells = cells * (field.max() + 1) + field
            offsets = len(np.bincount(cells)) * np.arange(len(shuffled))
            np.bincount((cells[shuffled] + offsets[:, None]).ravel())

    return {"NumPy": median_ms(count, 3)}


def kmeans(vector_file, clusters):
    import faiss

    vectors = np.load(vector_file).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    model = faiss.Kmeans(vectors.shape[1], int(clusters), niter=25, min_points_per_centroid=1)
    milliseconds = median_ms(lambda: model.train(vectors), 3)
    return {"faiss": milliseconds, "inertia": float(model.index.search(vectors, 1)[0].sum())}


def embed(item_file):
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    with open(item_file, encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    weights = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, min_df=2, dtype=np.float32)
    reduction = TruncatedSVD(256, random_state=0)
    return {"scikit-learn": median_ms(lambda: reduction.fit_transform(weights.fit_transform(texts)), 3)}


def layout(vector_file):
    from umap import UMAP

    vectors = np.load(vector_file).astype(np.float32)
    return {"umap-learn": median_ms(lambda: UMAP(metric="cosine").fit_transform(vectors), 3)}


if __name__ == "__main__":
    peers = {"join": join, "bootstrap": bootstrap, "swaps": swaps, "paired": paired, "slices": slices,
             "kmeans": kmeans, "embed": embed,
             "map": layout}
    print(json.dumps(peers[sys.argv[1]](*sys.argv[2:])))
